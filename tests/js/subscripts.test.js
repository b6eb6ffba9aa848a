import * as torch from "torch-wasm";
import { casesOf } from "../support/cases.js";
import { scoped } from "../support/scoped.js";
import { decode } from "../support/values.js";

const counting = () => torch.arange(120, { dtype: torch.float32 }).reshape([4, 5, 6]);

describe("get and set", () => {
  casesOf("subscript_cases")
    .json("subscripts")
    .forEach((expected, position) => {
      scoped(`follow Python for subscript ${position}`, () => {
        const indices = decode(expected.indices);
        const x = counting();
        const read = x.get(...indices);
        expect(read).toMatchPyTorch(expected.read);
        expect(read.untypedStorage().dataPtr() === x.untypedStorage().dataPtr()).toBe(expected.isView);
        expect(counting().set(indices, -7)).toMatchPyTorch(expected.filled);
        expect(counting().set(indices, read.neg())).toMatchPyTorch(expected.assigned);
      });
    });

  scoped("name what is wrong with a subscript", () => {
    const x = counting();
    expect(() => x.get(0, 0, 0, 0)).toThrow("too many indices for a tensor of shape [4, 5, 6]");
    expect(() => x.get("...", 0, "...")).toThrow('only one index can be "..."');
    expect(() => x.get("1..2")).toThrow('expected a slice such as "1:5:2"');
    expect(() => x.get("::-1")).toThrow("step");
    expect(() => x.get(4)).toThrow(RangeError);
    expect(() => x.get(0.5)).toThrow(TypeError);
    expect(() => x.get([0.5])).toThrow("must hold integers");
    expect(() => x.set(0, 1)).toThrow("expected an array of indices");
  });
});

describe("ImageData", () => {
  const image = { data: Uint8ClampedArray.of(1, 2, 3, 4, 5, 6, 7, 8), width: 2, height: 1 };

  scoped("becomes a tensor with its channels first, and comes back", () => {
    expect(torch.fromImageData(image).tolist()).toEqual([[[1, 5]], [[2, 6]], [[3, 7]]]);
    const { data, width, height } = torch.toImageData(torch.fromImageData(image, { channels: 4 }));
    expect([[...data], width, height]).toEqual([[...image.data], 2, 1]);
  });

  scoped("is made from floats, grey and opaque where channels are missing", () => {
    expect([...torch.toImageData(torch.tensor([[0.5, 7]])).data]).toEqual([128, 128, 128, 255, 255, 255, 255, 255]);
    expect(() => torch.toImageData(torch.zeros([2, 2, 2]))).toThrow("but got [2, 2, 2]");
  });
});
