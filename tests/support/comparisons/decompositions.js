// Eigenvectors and singular vectors are defined only up to a phase, so they are judged by what they multiply back to.
import * as torch from "torch-wasm";
import { decode, findDifference } from "../values.js";

const precise = (tensor) => tensor.to(tensor.dtype.isComplex ? torch.complex128 : torch.float64);
const largest = (tensor) => (tensor.numel() === 0 ? 0 : tensor.abs().max().item());
const scaleColumns = (matrices, factors) => precise(matrices).mul(factors.unsqueeze(-2));

/** Allows for little more than rounding the factors to `dtype`. */
function findResidual(what, actual, expected, dtype) {
  const share = dtype === torch.float64 || dtype === torch.complex128 ? 1e-12 : 2e-6;
  const error = largest(actual.sub(expected));
  return error <= share * largest(expected) ? undefined : `${what} is off by ${error}`;
}

function findSkew(name, columns) {
  const products = precise(columns).adjoint().matmul(precise(columns));
  return findResidual(`the orthonormality of ${name}`, products, torch.eye(columns.size(-1)), columns.dtype);
}

const findShapeDifference = (result, expected) => findDifference(result, expected, { ignoresValues: true });

function svd(adjointOf) {
  return (result, expected, tolerance, [matrices]) => {
    const [left, values, right] = result;
    const fault = findShapeDifference(result, expected) ?? findDifference(values, expected.tuple[1], tolerance);
    if (fault) return fault;
    // Where vectors are not asked for, they are empty or zero.
    if (largest(decode(expected.tuple[0])) === 0) return findDifference(left, expected.tuple[0]);
    const [count, rightAdjoint] = [values.size(-1), precise(adjointOf(right))];
    const product = scaleColumns(left.narrow(-1, 0, count), values).matmul(rightAdjoint.narrow(-2, 0, count));
    return (
      findSkew("U", left) ??
      findSkew("V", adjointOf(right).adjoint()) ??
      findResidual("U S V^H", product, matrices, matrices.dtype)
    );
  };
}

function eigh(result, expected, tolerance, [matrices, triangle = "L"]) {
  const [values, vectors] = result;
  const fault = findShapeDifference(result, expected) ?? findDifference(values, expected.tuple[0], tolerance);
  if (fault || vectors.numel() === 0) return fault;
  const lower = (triangle === "U" ? matrices.adjoint() : matrices).tril(-1);
  const diagonal = scaleColumns(torch.eye(values.size(-1)), matrices.diagonal(0, -2, -1).real());
  const product = scaleColumns(vectors, values).matmul(precise(vectors).adjoint());
  return (
    findSkew("the eigenvectors", vectors) ??
    findResidual("V diag(w) V^H", product, lower.add(lower.adjoint()).add(diagonal), matrices.dtype)
  );
}

/** They come in no set order, so each of PyTorch's is paired with the nearest that is not yet taken. */
function eigenvalues(values, expected, tolerance) {
  const fault = findShapeDifference(values, expected);
  if (fault || values.numel() === 0) return fault;
  const size = values.size(-1);
  const distances = decode(expected).unsqueeze(-1).sub(values.unsqueeze(-2)).abs().reshape([-1, size, size]);
  const order = distances.tolist().flatMap((rows) => {
    const free = new Set(rows.keys());
    return rows.map((row) => {
      const nearest = [...free].reduce((best, i) => (row[i] < row[best] ? i : best));
      free.delete(nearest);
      return BigInt(nearest);
    });
  });
  // PyTorch's order in double precision may be another, which would make its distance from that result meaningless.
  const noise = Math.min(expected.noise ?? 0, 1e-5 * largest(values));
  const paired = values.gather(-1, torch.tensor(order).view(values.shape));
  return findDifference(paired, { ...expected, noise }, tolerance);
}

function eig(result, expected, tolerance, [matrices]) {
  const [values, vectors] = result;
  const fault = findShapeDifference(result, expected) ?? eigenvalues(values, expected.tuple[0], tolerance);
  if (fault) return fault;
  const images = matrices.to(torch.complex128).matmul(precise(vectors));
  const lengths = torch.linalg.vectorNorm(precise(vectors), 2, -2);
  return (
    findResidual("the length of an eigenvector", lengths, torch.onesLike(lengths), matrices.dtype) ??
    findResidual("V diag(w)", scaleColumns(vectors, values), images, matrices.dtype)
  );
}

/** PyTorch's 16-bit exponentials are noise, even near the identity. Our wider ones are compared with its own. */
function exponential(result, expected, tolerance, [matrices]) {
  if (matrices.dtype.itemsize > 2) return findDifference(result, expected, tolerance);
  const rounded = torch.linalg.matrixExp(precise(matrices)).to(matrices.dtype);
  return findShapeDifference(result, expected) ?? (torch.equal(result, rounded) ? undefined : "it is badly rounded");
}

export default [
  [/^aten::(linalg_)?matrix_exp$/, exponential],
  [/^aten::_?linalg_svd$/, svd((rightAdjoint) => rightAdjoint)],
  [/^aten::svd$/, svd((right) => right.adjoint())],
  [/^aten::_?linalg_eigh$/, eigh],
  [/^aten::_?linalg_eigvals$/, eigenvalues],
  [/^aten::linalg_eig$/, eig],
];
