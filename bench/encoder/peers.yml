# The peers that the encoder is checked and timed against. `make bench-encoder` creates it in build/peers.
name: argmine-encoder-peers
channels:
  - conda-forge
dependencies:
  - python=3.13
  - pytorch=2.10.0=cpu_mkl*
  - transformers
  - tokenizers
  - sentencepiece
  - onnx
  - onnxruntime=*=*cpu*
