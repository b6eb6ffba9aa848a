- schema: nll_loss_forward(Tensor self, Tensor target, Tensor? weight, int reduction, SymInt ignore_index) -> (Tensor output, Tensor total_weight)
  doc: The negative log-likelihood of classes, and the sum of their weights.
  overloads:
    - nll_loss2d_forward(Tensor self, Tensor target, Tensor? weight, int reduction, SymInt ignore_index) -> (Tensor output, Tensor total_weight)
  api: []
  derivative:
    result1: constant
    dim: 0 if self.ndim == 1 else 1
    given: reshape(to(target, int64), with_size(self.shape, dim, 1))
    is_ignored: given == ignore_index
    classes: masked_fill(given, is_ignored, 0)
    each: reshape(grad, given.shape) if reduction == 0 else grad / result1 if reduction == 1 else grad
    self: put_back(where(is_ignored, 0, -(each * take(weight, classes) if weight.defined else each)), self, dim, classes)
- schema: nll_loss_nd(Tensor self, Tensor target, Tensor? weight=None, int reduction=1, SymInt ignore_index=-100) -> Tensor
  doc: The negative log-likelihood of classes.
  overloads:
    - nll_loss(Tensor self, Tensor target, Tensor? weight=None, int reduction=1, SymInt ignore_index=-100) -> Tensor
    - nll_loss2d(Tensor self, Tensor target, Tensor? weight=None, int reduction=1, SymInt ignore_index=-100) -> Tensor
  api: []
- schema: cross_entropy_loss(Tensor self, Tensor target, Tensor? weight=None, int reduction=1, SymInt ignore_index=-100, float label_smoothing=0.) -> Tensor
  doc: The cross entropy of logits with classes or with probabilities.
  api: []
- schema: multi_margin_loss(Tensor self, Tensor target, Scalar p=1, Scalar margin=1, Tensor? weight=None, int reduction=1) -> Tensor
  doc: The hinge loss of one class against all others.
  api: []
- schema: multilabel_margin_loss_forward(Tensor self, Tensor target, int reduction) -> (Tensor output, Tensor is_target)
  doc: The hinge loss of several classes against all others, and which classes those are.
  api: []
- schema: multilabel_margin_loss(Tensor self, Tensor target, int reduction=1) -> Tensor
  doc: The hinge loss of several classes against all others.
  api: []
- schema: torch_nn::_linear_cross_entropy_batch_chunked(Tensor input, Tensor linear_weight, Tensor target, Tensor? linear_bias, Tensor? weight, str reduction, SymInt ignore_index, float label_smoothing, SymInt batch_chunk_size, str acc_policy, ScalarType acc_dtype, bool allow_retain_graph, bool compute_input_grad, bool compute_linear_weight_grad, bool compute_linear_bias_grad) -> (Tensor, Tensor, Tensor, Tensor)
  doc: The mean or summed cross entropy of a linear layer's logits, of which only a few rows are held at a time.
- schema: torch_nn::_linear_cross_entropy_batch_chunked_no_reduction(Tensor input, Tensor linear_weight, Tensor target, Tensor? linear_bias, Tensor? weight, SymInt ignore_index, SymInt batch_chunk_size, str acc_policy, ScalarType acc_dtype) -> Tensor
  doc: The same, for each row.
