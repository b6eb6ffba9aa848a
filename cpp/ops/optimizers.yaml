- schema: torch_wasm::sgd_step(Tensor(a!) param, Tensor grad, Tensor(b!)? momentum_buffer, float lr, float weight_decay, bool maximize, float momentum, float dampening, bool nesterov) -> ()
  doc: One step of `optim.SGD` for one parameter.
- schema: torch_wasm::adam_step(Tensor(a!) param, Tensor grad, Tensor(b!) step, Tensor(c!) exp_avg, Tensor(d!) exp_avg_sq, Tensor(e!)? max_exp_avg_sq, float lr, float weight_decay, bool maximize, float beta1, float beta2, float eps, bool decoupled_weight_decay) -> ()
  doc: One step of `optim.Adam` or `optim.AdamW` for one parameter.
- schema: torch_wasm::rmsprop_step(Tensor(a!) param, Tensor grad, Tensor(b!) step, Tensor(c!) square_avg, Tensor(d!)? momentum_buffer, Tensor(e!)? grad_avg, float lr, float weight_decay, bool maximize, float alpha, float eps, float momentum) -> ()
  doc: One step of `optim.RMSprop` for one parameter.
