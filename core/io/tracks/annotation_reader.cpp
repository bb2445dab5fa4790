#include "io/tracks/annotation_reader.hpp"

#include <algorithm>
#include <array>
#include <format>
#include <numeric>

#include "base/files.hpp"
#include "io/text/numbers.hpp"
#include "io/text_stream.hpp"
#include "io/tracks/bigwig.hpp"
#include "io/tracks/fasta_gc.hpp"
#include "io/tracks/gene_lines.hpp"
#include "io/tracks/stored_annotation.hpp"
#include "io/tracks/track_layout.hpp"

namespace hiclens {
namespace {

namespace fs = std::filesystem;
using Kind = Annotation::Kind;
using Format = TrackLayout::Format;

constexpr double most_features = 10'000'000;
constexpr double most_pieces = 200'000'000;

class TrackParser {
 public:
  explicit TrackParser(const fs::path& file) : file_(file), layout_(detect_track_layout(file)) {}

  void add_line(std::string_view line, std::size_t number) {
    // GFF3 may end with the sequence.
    has_ended_ = has_ended_ || (layout_.format == Format::gtf && line.starts_with('>'));
    if (has_ended_ || number < layout_.first_row_line || is_track_line(line)) return;
    line_ = line;
    number_ = number;
    fields_.split(line, layout_.separator);
    if (names_total(fields_[0])) {
      leave_out("total");
      return;
    }
    constexpr std::array readers{&TrackParser::add_interval, &TrackParser::add_gene_with_blocks,
                                 &TrackParser::add_pair,     &TrackParser::add_piece,
                                 &TrackParser::add_point,    &TrackParser::add_gene_line};
    (this->*readers.at(static_cast<std::size_t>(layout_.format)))();
    if (const double most = kind() == Kind::signal ? most_pieces : most_features; count_ > most) {
      refuse_file(file_, std::format("a track may have up to {}", counted(most, "entry line")),
                  "Convert it to bigWig, or keep a part");
    }
  }

  AnnotationPtr finish() && {
    if (layout_.format == Format::gtf) count_ = static_cast<double>(std::move(genes_).finish(rows_));
    if (layout_.format == Format::points) widen_points();
    if (count_ == 0) refuse_as_no_track(file_);
    std::vector<std::string> omissions;
    omissions.reserve(left_out_.size());
    for (const auto& [reason, lines] : left_out_) omissions.push_back(lines.describe(reason));
    rows_.left_out = listed(omissions);
    constexpr std::array nouns{"interval", "gene", "pair", "value"};
    return stored_annotation(kind(), counted(count_, nouns.at(static_cast<std::size_t>(kind()))),
                             std::move(rows_));
  }

 private:
  /// A noun, and what follows it.
  using Reason = std::pair<std::string_view, std::string_view>;

  struct Omitted {
    double lines = 0;
    std::size_t first_line = 0;
    bool names_line = false;

    [[nodiscard]] std::string describe(const Reason& reason) const {
      const std::string text = std::format("{}{} left out", counted(lines, reason.first), reason.second);
      return names_line ? std::format("{} ({}line {})", text, lines > 1 ? "from " : "", first_line) : text;
    }
  };

  [[nodiscard]] Kind kind() const {
    constexpr std::array kinds{Kind::intervals, Kind::genes,  Kind::pairs,
                               Kind::signal,    Kind::signal, Kind::genes};
    return kinds.at(static_cast<std::size_t>(layout_.format));
  }

  void leave_out(std::string_view noun, std::string_view why = "") {
    ++left_out_.try_emplace({noun, why}, Omitted{.first_line = number_, .names_line = kind() != Kind::pairs})
          .first->second.lines;
  }

  /// `first_base` is 1 for GTF.
  [[nodiscard]] Span span_at(int column, Bp first_base = 0) const {
    const auto start = parse_position(fields_[column]);
    const auto end = parse_position(fields_[column + 1]);
    if (!start || !end || end < start || end >= max_chromosome_length || fields_[0].empty()) {
      refuse_line(file_, number_, line_,
                  std::format("has no start and end in columns {} and {}", column + 1, column + 2));
    }
    const Bp from = std::max<Bp>(static_cast<Bp>(*start) - first_base, 0);
    return {from, std::max(static_cast<Bp>(*end), from + 1)};
  }

  template <typename ByChromosome>
  auto& on_chromosome(ByChromosome& items) {
    const auto found = items.find(fields_[0]);
    return found != items.end() ? found->second : items[std::string(fields_[0])];
  }

  [[nodiscard]] char strand_at(int column) const {
    return fields_[column] == "+" || fields_[column] == "-" ? fields_[column][0] : '.';
  }

  void add_feature(Feature feature) {
    if (feature.name == ".") feature.name.clear();
    on_chromosome(rows_.features).push_back(std::move(feature));
    ++count_;
  }

  void add_value(Span span, int column) {
    const auto value = parse_value(fields_[column]);
    if (!value && is_gap_in_signal(fields_[column])) {
      leave_out("row", " without a value");
      return;
    }
    if (!value || std::abs(*value) > std::numeric_limits<float>::max())
      refuse_line(file_, number_, line_, std::format("has no number in column {}", column + 1));
    on_chromosome(rows_.signal)
        .push_back({static_cast<std::int32_t>(span.start), static_cast<std::int32_t>(span.end),
                    static_cast<float>(*value)});
    ++count_;
  }

  void add_piece() { add_value(span_at(1), 3); }

  void add_point() {
    const auto position = parse_position(fields_[1]);
    if (!position || *position >= max_chromosome_length)
      refuse_line(file_, number_, line_, "has no position in column 2");
    add_value({static_cast<Bp>(*position), static_cast<Bp>(*position)}, 2);
  }

  /// Each point is the centre of a bin as wide as the step between points.
  void widen_points() {
    Bp step = 0;
    for (const auto& [chromosome, points] : rows_.signal) {
      for (const SignalPiece& point : points) step = std::gcd(step, point.start - points.front().start);
    }
    for (auto& [chromosome, points] : rows_.signal) {
      for (SignalPiece& point : points) {
        point.end = static_cast<std::int32_t>(
            std::min(point.start + (step / 2) + (step < 2 ? 1 : 0), max_chromosome_length));
        point.start = static_cast<std::int32_t>(std::max<Bp>(point.start - (step / 2), 0));
      }
    }
  }

  void add_interval() { add_feature({span_at(1), std::string(fields_[3]), strand_at(5)}); }

  void add_gene_with_blocks() {
    Feature gene{span_at(1), std::string(fields_[3]), strand_at(5)};
    for (const Span block : parse_blocks(fields_).value_or(std::vector<Span>()))
      gene.parts.push_back({gene.span.start + block.start, gene.span.start + block.end});
    add_feature(std::move(gene));
  }

  void add_pair() {
    if (fields_[1] == "-1" || fields_[4] == "-1") {
      leave_out("pair", " with an unknown end");
      return;
    }
    std::vector anchors{span_at(1), span_at(4)};
    if (fields_[0] != fields_[3]) {
      leave_out("pair", " between chromosomes");
      return;
    }
    std::ranges::sort(anchors, {}, &Span::start);
    add_feature({{anchors[0].start, std::max(anchors[0].end, anchors[1].end)},
                 std::string(fields_[6]),
                 '.',
                 anchors});
  }

  void add_gene_line() {
    genes_.add(fields_, span_at(3, 1), strand_at(6));
    count_ = static_cast<double>(genes_.size());
  }

  const fs::path& file_;
  TrackLayout layout_;
  Fields fields_;
  std::string_view line_;
  std::size_t number_ = 0;
  bool has_ended_ = false;
  AnnotationRows rows_;
  GeneLines genes_;
  double count_ = 0;
  std::map<Reason, Omitted> left_out_;
};

}  // namespace

AnnotationPtr read_annotation(const fs::path& file, const Job& job) {
  if (read_bytes(file, 4) == "\x26\xFC\x8F\x88") return read_bigwig(file);
  if (trimmed(TextStream(file).next(256).text).starts_with('>')) return read_gc_content(file, job);
  TrackParser parser(file);
  for_each_line(file, job, [&](std::string_view line, std::size_t number) { parser.add_line(line, number); });
  return std::move(parser).finish();
}

bool is_named_like_annotation(const fs::path& file) {
  constexpr std::array suffixes{".bed",        ".bedgraph",  ".bg",  ".bdg",   ".bw",
                                ".bigwig",     ".gtf",       ".gff", ".gff3",  ".bedpe",
                                ".narrowpeak", ".broadpeak", ".fa",  ".fasta", ".fna"};
  const fs::path name = lower_case(file.filename().string());
  return std::ranges::count(suffixes, (name.extension() == ".gz" ? name.stem() : name).extension().string()) >
         0;
}

}  // namespace hiclens
