const project = (displayName, testMatch, usesRuntime) => ({
  displayName,
  testMatch: [`<rootDir>/tests/${testMatch}`],
  transform: { "\\.ts$": "<rootDir>/tests/support/strip-types.js" },
  extensionsToTreatAsEsm: [".ts"],
  setupFilesAfterEnv: usesRuntime ? ["<rootDir>/tests/support/jest-setup.js"] : [],
  modulePathIgnorePatterns: ["<rootDir>/build"],
});

export default {
  // A first run has PyTorch write its cases, and a model may have to be downloaded.
  testTimeout: 600_000,
  projects: [
    project("node", "js/**/*.test.js", true),
    project("package", "package/*.test.js", false),
    project("browser", "browser/*.test.js", false),
    project("bundlers", "bundlers/*.test.js", false),
    project("models", "models/{node,architectures,generation,fine-tuning,torchscript}.test.js", true),
    project("browser-models", "models/{browser,*-demo}.test.js", false),
  ],
};
