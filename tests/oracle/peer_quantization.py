"""Quantizes an ONNX model with onnxruntime's own tools. Arguments: the folder, and the model's file."""

import logging
import sys
from pathlib import Path

import onnx
from onnxruntime.quantization import QuantType, quantize_dynamic
from onnxruntime.quantization.matmul_nbits_quantizer import MatMulNBitsQuantizer
from onnxruntime.quantization.onnx_model import ONNXModel

logging.disable(logging.WARNING)
folder = Path(sys.argv[1])


def load():
    model = ONNXModel(onnx.load(sys.argv[2]))
    model.replace_gemm_with_matmul()
    return model.model


# This rounds activations to 8 bits too, and is what transformers.js runs by default.
quantize_dynamic(load(), folder / "int8.onnx", per_channel=True, weight_type=QuantType.QInt8)

# Accuracy level 4 lets it round activations to 8 bits wherever it has a kernel for that.
quantizer = MatMulNBitsQuantizer(load(), block_size=32, is_symmetric=True, accuracy_level=4)
quantizer.process()
onnx.save(quantizer.model.model, folder / "int4.onnx")
