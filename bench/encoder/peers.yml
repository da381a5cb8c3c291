# The peers that the encoder is checked and timed against. `make bench-encoder` creates it in build/peers.
name: argmine-encoder-peers
channels:
  - conda-forge
dependencies:
  - python=3.13
  - pytorch=2.10.0=cpu_mkl*
  - transformers=5.9.0
  - tokenizers=0.22.2
  - sentencepiece=0.2.1
  - onnx=1.20.0
  - onnxruntime=1.24.2=*cpu*
