- schema: l1_loss(Tensor self, Tensor target, int reduction=1) -> Tensor
  doc: The absolute error.
  api: []
- schema: mse_loss(Tensor self, Tensor target, int reduction=1) -> Tensor
  doc: The squared error.
  api: []
- schema: huber_loss(Tensor self, Tensor target, int reduction=1, float delta=1.) -> Tensor
  doc: Half the squared error up to `delta`, and linear beyond.
  api: []
- schema: smooth_l1_loss(Tensor self, Tensor target, int reduction=1, float beta=1.) -> Tensor
  doc: The absolute error, rounded off below `beta`.
  api: []
- schema: binary_cross_entropy(Tensor self, Tensor target, Tensor? weight=None, int reduction=1) -> Tensor
  doc: The cross entropy of probabilities of two classes.
  api: []
  derivative:
    each: (grad / self.numel if reduction == 1 else grad) * (weight if weight.defined else 1)
    self: each * (self - reshape(target, self.shape)) / clamp_min((1 - self) * self, 1e-12)
    target: reshape(-each * logit(self), target.shape)
- schema: binary_cross_entropy_with_logits(Tensor self, Tensor target, Tensor? weight=None, Tensor? pos_weight=None, int reduction=1) -> Tensor
  doc: The cross entropy of logits of two classes.
  api: [function]
- schema: soft_margin_loss(Tensor self, Tensor target, int reduction=1) -> Tensor
  doc: The logistic loss, for targets of 1 and -1.
  api: []
- schema: kl_div(Tensor self, Tensor target, int reduction=1, *, bool log_target=False) -> Tensor
  doc: The Kullback-Leibler divergence of log-probabilities from a target.
  api: [function]
- schema: poisson_nll_loss(Tensor input, Tensor target, bool log_input, bool full, float eps, int reduction) -> Tensor
  doc: The negative log-likelihood of counts under a Poisson distribution.
  api: [function]
- schema: hinge_embedding_loss(Tensor self, Tensor target, float margin=1., int reduction=1) -> Tensor
  doc: A distance where the target is 1, and what it lacks of `margin` where that is -1.
  api: [function]
- schema: margin_ranking_loss(Tensor input1, Tensor input2, Tensor target, float margin=0., int reduction=1) -> Tensor
  doc: How far pairs fall short of being `margin` apart in the order that the target gives.
  api: [function]
- schema: cosine_embedding_loss(Tensor input1, Tensor input2, Tensor target, float margin=0., int reduction=1) -> Tensor
  doc: Draws the directions of pairs together where the target is 1, and apart where it is -1.
  api: [function]
- schema: triplet_margin_loss(Tensor anchor, Tensor positive, Tensor negative, float margin=1., float p=2., float eps=9.9999999999999995e-07, bool swap=False, int reduction=1) -> Tensor
  doc: How far each anchor falls short of being nearer to its positive than to its negative by `margin`.
  api: [function]
- schema: pairwise_distance(Tensor x1, Tensor x2, float p=2., float eps=9.9999999999999995e-07, bool keepdim=False) -> Tensor
  doc: The distance between vectors along the last dimension.
  api: [function, functional]
- schema: cosine_similarity(Tensor x1, Tensor x2, int dim=1, float eps=1e-08) -> Tensor
  doc: The cosine of the angle between vectors along a dimension.
  api: [function, functional]
