/** A complex number, as an element of a tensor or as an operand. */
export class Complex {
  readonly real: number;
  readonly imag: number;

  constructor(real: number, imag = 0) {
    this.real = real;
    this.imag = imag;
    Object.freeze(this);
  }
}
