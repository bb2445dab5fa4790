#include "io/tracks/annotation_reader.hpp"

#include <algorithm>
#include <array>
#include <format>

#include "base/files.hpp"
#include "io/text/numbers.hpp"
#include "io/text/text_stream.hpp"
#include "io/tracks/bigwig.hpp"
#include "io/tracks/fasta_gc.hpp"
#include "io/tracks/stored_annotation.hpp"

namespace hiclens {
namespace {

namespace fs = std::filesystem;
using Kind = Annotation::Kind;

constexpr double most_features = 10'000'000;
constexpr double most_pieces = 200'000'000;
constexpr int most_title_lines = 10;

/// The value of `key` in GTF's `key "value";` or GFF3's `key=value;`.
std::string attribute(std::string_view attributes, std::string_view key) {
  while (!attributes.empty()) {
    const std::size_t end = std::min(attributes.find(';'), attributes.size());
    std::string_view item = trimmed(attributes.substr(0, end));
    attributes.remove_prefix(std::min(end + 1, attributes.size()));
    if (!item.starts_with(key) || item.size() == key.size() ||
        (item[key.size()] != ' ' && item[key.size()] != '='))
      continue;
    std::string value(trimmed(item.substr(key.size() + 1)));
    std::erase(value, '"');
    return value;
  }
  return {};
}

class TrackParser {
 public:
  explicit TrackParser(const fs::path& file) : file_(file) {}

  void add_line(std::string_view line, std::size_t number) {
    if (line.starts_with("track") || line.starts_with("browser")) return;
    line_ = line;
    number_ = number;
    if (!kind_) separator_ = likely_separator(line);
    fields_.split(line, separator_);
    if (!kind_ && !detect_kind()) return;
    if (kind_ == Kind::signal) add_piece();
    if (kind_ == Kind::intervals) add_interval();
    if (kind_ == Kind::pairs) add_pair();
    if (kind_ == Kind::genes && has_blocks_) add_gene_with_blocks();
    if (kind_ == Kind::genes && !has_blocks_) add_gene_line();
    if (const double most = kind_ == Kind::signal ? most_pieces : most_features; count_ > most) {
      refuse_file(file_, std::format("a track may have up to {}", counted(most, "entry line")),
                  "Convert it to bigWig, or keep a part");
    }
  }

  AnnotationPtr finish() && {
    if (!kind_ || count_ == 0) refuse_not_a_track();
    constexpr std::array nouns{"interval", "gene", "pair", "value"};
    std::string summary = counted(count_, nouns.at(static_cast<std::size_t>(*kind_)));
    if (trans_pairs_ > 0) summary += "; " + counted(trans_pairs_, "pair") + " between chromosomes left out";
    return stored_annotation(*kind_, summary, std::move(rows_));
  }

 private:
  [[noreturn]] void refuse_not_a_track() const {
    refuse_file(file_, "no intervals were found in it",
                "Give a BED, bedGraph, bigWig, GTF, BEDPE or FASTA file");
  }

  bool detect_kind() {
    const auto spans = [&](int column) {
      return parse_position(fields_[column]) && parse_position(fields_[column + 1]);
    };
    if (spans(1) && spans(4)) {
      kind_ = Kind::pairs;
    } else if (spans(1) && parse_blocks()) {
      kind_ = Kind::genes;
      has_blocks_ = true;
    } else if (spans(1)) {
      kind_ = fields_.size() == 4 && (parse_value(fields_[3]) || is_missing_value(fields_[3]))
                  ? Kind::signal
                  : Kind::intervals;
    } else if (spans(3) && fields_.size() >= 9) {
      kind_ = Kind::genes;
    } else if (parse_position(fields_[1]) >= 1000 || parse_position(fields_[2]) >= 10'000) {
      std::ignore = span_at(1);  // a broken first row, not a title
    } else if (++titles_ > most_title_lines) {
      refuse_not_a_track();
    }
    return kind_.has_value();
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

  void add_piece() {
    const Span span = span_at(1);
    const auto value = parse_value(fields_[3]);
    if (!value && is_missing_value(fields_[3])) return;
    if (!value || std::abs(*value) > 1e38) refuse_line(file_, number_, line_, "has no number in column 4");
    on_chromosome(rows_.signal)
        .push_back({static_cast<std::int32_t>(span.start), static_cast<std::int32_t>(span.end),
                    static_cast<float>(*value)});
    ++count_;
  }

  void add_interval() { add_feature({span_at(1), std::string(fields_[3]), strand_at(5)}); }

  /// BED12's blocks, counted from the row's start. Nothing if its last three columns are not those.
  [[nodiscard]] std::optional<std::vector<Span>> parse_blocks() const {
    Fields sizes;
    Fields offsets;
    sizes.split(fields_[10], ',');
    offsets.split(fields_[11], ',');
    if (parse_position(fields_[9]) != sizes.size() || sizes.size() != offsets.size()) return std::nullopt;
    std::vector<Span> blocks;
    for (int at = 0; at < sizes.size(); ++at) {
      const auto size = parse_position(sizes[at]);
      const auto offset = parse_position(offsets[at]);
      if (!size || !offset || *offset + *size >= max_chromosome_length) return std::nullopt;
      blocks.push_back({static_cast<Bp>(*offset), static_cast<Bp>(*offset + *size)});
    }
    if (!blocks.empty() && blocks.front().start != 0) return std::nullopt;
    return blocks;
  }

  void add_gene_with_blocks() {
    Feature gene{span_at(1), std::string(fields_[3]), strand_at(5)};
    for (const Span block : parse_blocks().value_or(std::vector<Span>()))
      gene.parts.push_back({gene.span.start + block.start, gene.span.start + block.end});
    add_feature(std::move(gene));
  }

  void add_pair() {
    std::vector anchors{span_at(1), span_at(4)};
    if (fields_[0] != fields_[3]) {
      ++trans_pairs_;
      return;
    }
    std::ranges::sort(anchors, {}, &Span::start);
    add_feature({{anchors[0].start, std::max(anchors[0].end, anchors[1].end)},
                 std::string(fields_[6]),
                 '.',
                 anchors});
  }

  /// A gene spans all its lines, and has the exons of all its transcripts.
  void add_gene_line() {
    const Span span = span_at(3, 1);
    const std::string_view attributes = fields_[8];
    std::string id = attribute(attributes, "gene_id");
    if (id.empty() && fields_[2].ends_with("gene")) id = attribute(attributes, "ID");
    if (id.empty()) return;
    std::vector<Feature>& genes = on_chromosome(rows_.features);
    const auto [known, is_new] = gene_places_.emplace(std::string(fields_[0]) + '\t' + id, genes.size());
    if (is_new) add_feature({span, id, strand_at(6)});
    Feature& gene = genes[known->second];
    for (const char* key : {"gene_name", "gene", "Name"}) {
      if (gene.name != id) break;
      if (std::string name = attribute(attributes, key); !name.empty()) gene.name = std::move(name);
    }
    gene.span = {std::min(gene.span.start, span.start), std::max(gene.span.end, span.end)};
    if (fields_[2] == "exon" && std::ranges::count(gene.parts, span) == 0) gene.parts.push_back(span);
  }

  const fs::path& file_;
  std::optional<Kind> kind_;
  /// The genes are BED12's, not GTF's.
  bool has_blocks_ = false;
  char separator_ = '\t';
  Fields fields_;
  std::string_view line_;
  std::size_t number_ = 0;
  AnnotationRows rows_;
  std::unordered_map<std::string, std::size_t> gene_places_;
  double count_ = 0;
  double trans_pairs_ = 0;
  int titles_ = 0;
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
