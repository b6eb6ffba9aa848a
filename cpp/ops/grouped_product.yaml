- schema: transformers::grouped_mm_fallback(Tensor input, Tensor weight, Tensor offs) -> Tensor
  doc: Multiplies each run of rows by its own matrix, as a mixture of experts from Hugging Face does. `offs` ends the runs.
