- schema: lstm.input(Tensor input, Tensor[] hx, Tensor[] params, bool has_biases, int num_layers, float dropout, bool train, bool bidirectional, bool batch_first) -> (Tensor, Tensor, Tensor)
  doc: Runs an LSTM over a batch of sequences, and gives its outputs and its last state.
  tags: [random]
  api: [function]
- schema: lstm.data(Tensor data, Tensor batch_sizes, Tensor[] hx, Tensor[] params, bool has_biases, int num_layers, float dropout, bool train, bool bidirectional) -> (Tensor, Tensor, Tensor)
  doc: The same, over packed sequences.
  tags: [random]
  api: [function]
- schema: lstm_cell(Tensor input, Tensor[] hx, Tensor w_ih, Tensor w_hh, Tensor? b_ih=None, Tensor? b_hh=None) -> (Tensor, Tensor)
  doc: One step of an LSTM.
  api: [function]
- schema: gru.input(Tensor input, Tensor hx, Tensor[] params, bool has_biases, int num_layers, float dropout, bool train, bool bidirectional, bool batch_first) -> (Tensor, Tensor)
  doc: Runs a GRU over a batch of sequences, and gives its outputs and its last state.
  tags: [random]
  api: [function]
- schema: gru.data(Tensor data, Tensor batch_sizes, Tensor hx, Tensor[] params, bool has_biases, int num_layers, float dropout, bool train, bool bidirectional) -> (Tensor, Tensor)
  doc: The same, over packed sequences.
  tags: [random]
  api: [function]
- schema: gru_cell(Tensor input, Tensor hx, Tensor w_ih, Tensor w_hh, Tensor? b_ih=None, Tensor? b_hh=None) -> Tensor
  doc: One step of a GRU.
  api: [function]
- schema: rnn_tanh.input(Tensor input, Tensor hx, Tensor[] params, bool has_biases, int num_layers, float dropout, bool train, bool bidirectional, bool batch_first) -> (Tensor, Tensor)
  doc: Runs an Elman network with `tanh` over a batch of sequences, and gives its outputs and its last state.
  tags: [random]
  api: [function]
- schema: rnn_tanh.data(Tensor data, Tensor batch_sizes, Tensor hx, Tensor[] params, bool has_biases, int num_layers, float dropout, bool train, bool bidirectional) -> (Tensor, Tensor)
  doc: The same, over packed sequences.
  tags: [random]
  api: [function]
- schema: rnn_tanh_cell(Tensor input, Tensor hx, Tensor w_ih, Tensor w_hh, Tensor? b_ih=None, Tensor? b_hh=None) -> Tensor
  doc: One step of an Elman network with `tanh`.
  api: [function]
- schema: rnn_relu.input(Tensor input, Tensor hx, Tensor[] params, bool has_biases, int num_layers, float dropout, bool train, bool bidirectional, bool batch_first) -> (Tensor, Tensor)
  doc: Runs an Elman network with `relu` over a batch of sequences, and gives its outputs and its last state.
  tags: [random]
  api: [function]
- schema: rnn_relu.data(Tensor data, Tensor batch_sizes, Tensor hx, Tensor[] params, bool has_biases, int num_layers, float dropout, bool train, bool bidirectional) -> (Tensor, Tensor)
  doc: The same, over packed sequences.
  tags: [random]
  api: [function]
- schema: rnn_relu_cell(Tensor input, Tensor hx, Tensor w_ih, Tensor w_hh, Tensor? b_ih=None, Tensor? b_hh=None) -> Tensor
  doc: One step of an Elman network with `relu`.
  api: [function]
- schema: _pack_padded_sequence(Tensor input, Tensor lengths, bool batch_first) -> (Tensor, Tensor)
  doc: Drops the padding of sequences in falling order of length, and gives the batch size of each step.
- schema: _pad_packed_sequence(Tensor data, Tensor batch_sizes, bool batch_first, Scalar padding_value, int total_length) -> (Tensor, Tensor)
  doc: Pads packed sequences again, and gives their lengths.
