#pragma once

#include <map>

#include "base/fields.hpp"
#include "io/tracks/stored_annotation.hpp"

namespace hiclens {

/// Gathers the lines of a GTF or GFF3 file, in any order, into genes with the exons of all their transcripts.
class GeneLines {
 public:
  void add(const Fields& line, Span span, char strand);
  [[nodiscard]] std::size_t size() const { return records_.size(); }
  /// Returns the number of genes.
  std::size_t finish(AnnotationRows& rows) &&;

 private:
  /// A gene or a transcript.
  struct Record {
    Feature feature;
    /// The id of its gene; empty for a gene.
    std::string parent;
    bool is_gene = false;
  };
  /// By chromosome and id.
  using Key = std::pair<std::string, std::string>;

  Record& extend(const Key& key, Span span, char strand);

  std::map<Key, Record> records_;
};

}  // namespace hiclens
