#pragma once

#include <cstdint>

#include "base/job.hpp"
#include "genome/genome.hpp"

namespace hiclens {

/// 0-based and half-open.
struct Span {
  Bp start = 0;
  Bp end = 0;

  [[nodiscard]] Bp middle() const { return (start + end) / 2; }
  bool operator==(const Span&) const = default;
};

/// An interval, a gene, or a pair of intervals on one chromosome.
struct Feature {
  Span span;
  std::string name;
  /// '+', '-' or '.'.
  char strand = '.';
  /// A gene's exons, or the two anchors of a pair.
  std::vector<Span> parts;
};

/// Transcripts of one gene that overlap are joined, with all their exons. Copies that lie apart stay apart.
[[nodiscard]] std::vector<Feature> genes_of(std::vector<Feature> transcripts);

struct SignalPiece {
  std::int32_t start;
  std::int32_t end;
  float value;
};

/// A track of the user's. Chromosomes are found by any alias; one that it lacks is empty.
class Annotation {
 public:
  enum class Kind : std::uint8_t { intervals, genes, pairs, signal };

  Annotation(Kind kind, std::string summary, std::string left_out = {})
      : kind_(kind), summary_(std::move(summary)), left_out_(std::move(left_out)) {}
  virtual ~Annotation() = default;

  [[nodiscard]] Kind kind() const { return kind_; }
  /// "1,200 genes", and what was left out.
  /// Whether it is the GC content that was counted from a FASTA file.
  [[nodiscard]] virtual bool is_sequence_gc() const { return false; }
  [[nodiscard]] std::string summary() const {
    return left_out_.empty() ? summary_ : summary_ + "; " + left_out_;
  }
  /// Only the latter; empty if every row was used.
  [[nodiscard]] const std::string& left_out() const { return left_out_; }

  [[nodiscard]] virtual bool has(const std::string& chromosome) const = 0;
  /// Those that overlap `span`, by start.
  [[nodiscard]] virtual std::vector<Feature> features(const std::string& /*chromosome*/,
                                                      Span /*span*/) const {
    return {};
  }
  /// The chromosome and place of the feature of that name, in any letter case.
  [[nodiscard]] virtual std::optional<std::pair<std::string, Span>> find(const std::string& /*name*/) const {
    return std::nullopt;
  }
  [[nodiscard]] virtual std::size_t bytes() const = 0;

  /// The signal's mean over each of `count` steps from `start`; NaN where it has no value.
  [[nodiscard]] std::vector<double> binned(const std::string& chromosome, Bp start, Bp step,
                                           std::size_t count, const Job& job) const;

 protected:
  /// `covered` is the share of the piece's bases that have a value.
  using PieceVisitor = std::function<void(const SignalPiece& piece, double covered)>;

  /// Visits at least the pieces that overlap `span`. They may be averaged over up to `detail` base pairs.
  virtual void visit_signal(const std::string& /*chromosome*/, Span /*span*/, Bp /*detail*/,
                            const PieceVisitor& /*visit*/, const Job& /*job*/) const {}

 private:
  Kind kind_;
  std::string summary_;
  std::string left_out_;
};

using AnnotationPtr = std::shared_ptr<const Annotation>;

}  // namespace hiclens
