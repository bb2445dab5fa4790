#include "io/tracks/stored_annotation.hpp"

#include <algorithm>
#include <span>

namespace hiclens {
namespace {

Span span_of(const Feature& feature) { return feature.span; }
Span span_of(const SignalPiece& piece) { return {piece.start, piece.end}; }

/// One chromosome's items, sorted by start.
template <typename Item>
class Sorted {
 public:
  explicit Sorted(std::vector<Item> items = {}) : items_(std::move(items)) {
    std::ranges::stable_sort(items_, {}, start_of);
    for (const Item& item : items_) longest_ = std::max(longest_, span_of(item).end - span_of(item).start);
  }

  [[nodiscard]] std::span<const Item> all() const { return items_; }
  /// All that overlap `span`, and perhaps some that end before it.
  [[nodiscard]] std::span<const Item> near(Span span) const {
    return {std::ranges::lower_bound(items_, span.start - longest_, {}, start_of),
            std::ranges::lower_bound(items_, std::max(span.start, span.end), {}, start_of)};
  }

 private:
  static Bp start_of(const Item& item) { return span_of(item).start; }

  std::vector<Item> items_;
  Bp longest_ = 0;
};

Genome chromosomes_of(const AnnotationRows& rows) {
  std::vector<Chromosome> names;
  names.reserve(rows.features.size() + rows.signal.size());
  for (const auto& [name, features] : rows.features) names.push_back({name, max_chromosome_length});
  for (const auto& [name, pieces] : rows.signal) names.push_back({name, max_chromosome_length});
  return {"", std::move(names)};
}

class StoredAnnotation final : public Annotation {
 public:
  StoredAnnotation(Kind kind, std::string summary, AnnotationRows rows)
      : Annotation(kind, std::move(summary), rows.left_out),
        is_sequence_gc_(rows.is_sequence_gc),
        names_(chromosomes_of(rows)) {
    for (const Chromosome& chromosome : names_.chromosomes()) {
      bytes_ += 2 * features_.emplace_back(std::move(rows.features[chromosome.name])).all().size_bytes();
      bytes_ += signal_.emplace_back(std::move(rows.signal[chromosome.name])).all().size_bytes();
    }
  }

  [[nodiscard]] bool has(const std::string& chromosome) const override {
    return names_.find(chromosome).has_value();
  }
  [[nodiscard]] std::size_t bytes() const override { return bytes_; }

  [[nodiscard]] std::vector<Feature> features(const std::string& chromosome, Span span) const override {
    std::vector<Feature> found;
    if (const auto index = names_.find(chromosome)) {
      std::ranges::copy_if(features_[*index].near(span), std::back_inserter(found),
                           [&](const Feature& feature) { return feature.span.end > span.start; });
    }
    return found;
  }

  [[nodiscard]] std::optional<std::pair<std::string, Span>> find(const std::string& name) const override {
    const std::string wanted = lower_case(name);
    for (int index = 0; index < names_.size(); ++index) {
      for (const Feature& feature : features_[index].all()) {
        if (feature.name.size() == name.size() && lower_case(feature.name) == wanted)
          return {{names_[index].name, feature.span}};
      }
    }
    return std::nullopt;
  }

  [[nodiscard]] bool is_sequence_gc() const override { return is_sequence_gc_; }

 private:
  bool is_sequence_gc_;
  void visit_signal(const std::string& chromosome, Span span, Bp /*detail*/, const PieceVisitor& visit,
                    const Job& /*job*/) const override {
    const auto index = names_.find(chromosome);
    if (!index) return;
    for (const SignalPiece& piece : signal_[*index].near(span)) visit(piece, 1);
  }

  Genome names_;
  std::vector<Sorted<Feature>> features_;
  std::vector<Sorted<SignalPiece>> signal_;
  std::size_t bytes_ = 0;
};

}  // namespace

AnnotationPtr stored_annotation(Annotation::Kind kind, std::string summary, AnnotationRows rows) {
  return std::make_shared<StoredAnnotation>(kind, std::move(summary), std::move(rows));
}

}  // namespace hiclens
