#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "encoder/span_encoder.h"

namespace argmine::trees::evidence_graph {

// In place of Brown clusters: the words' vectors in an encoder, halved `depth` times by two-means. As with
// Brown's, a cluster is a path in a binary tree, and half of the path is a broader cluster.
class WordClusters {
 public:
  WordClusters() = default;
  WordClusters(const std::vector<std::string>& words, const encoder::SpanEncoder& encoder, int depth);

  bool empty() const { return paths_.empty(); }
  // Of "0" and "1"; empty for a word that was not clustered.
  std::string_view path_of(const std::string& word) const;

 private:
  std::unordered_map<std::string, std::string> paths_;
};

}  // namespace argmine::trees::evidence_graph
