/** While `torch.compile` traces, `useModule` hears of each module that is run, or asked for its mode. */
export const tracing: { useModule: ((module: object) => void) | undefined } = { useModule: undefined };
