#include "io/tracks/gene_lines.hpp"

#include <algorithm>
#include <charconv>
#include <ranges>

namespace hiclens {
namespace {

/// GFF3 writes a comma as %2C.
std::string unescaped(std::string_view text) {
  constexpr int hexadecimal = 16;
  std::string plain;
  for (std::size_t at = 0; at < text.size(); ++at) {
    unsigned char byte = 0;
    const char* digits = text.data() + at + 1;
    const bool is_escape = text[at] == '%' && at + 2 < text.size() &&
                           std::from_chars(digits, digits + 2, byte, hexadecimal).ptr == digits + 2;
    plain += is_escape ? static_cast<char>(byte) : text[at];
    if (is_escape) at += 2;
  }
  return plain;
}

/// The value of the first of `keys` in GTF's `key "value";` or GFF3's `key=value;`, still escaped.
std::string attribute(std::string_view attributes, std::initializer_list<std::string_view> keys) {
  for (const std::string_view key : keys) {
    for (const auto part : std::views::split(attributes, ';')) {
      const std::string_view item = trimmed(std::string_view(part.begin(), part.end()));
      if (!item.starts_with(key) || item.size() == key.size() ||
          (item[key.size()] != ' ' && item[key.size()] != '='))
        continue;
      std::string value(trimmed(item.substr(key.size() + 1)));
      std::erase(value, '"');
      if (!value.empty()) return value;
    }
  }
  return {};
}

}  // namespace

GeneLines::Record& GeneLines::extend(const Key& key, Span span, char strand) {
  Record& record =
      records_.try_emplace(key, Record{.feature = {.span = span, .strand = strand}}).first->second;
  record.feature.span = {std::min(record.feature.span.start, span.start),
                         std::max(record.feature.span.end, span.end)};
  return record;
}

void GeneLines::add(const Fields& line, Span span, char strand) {
  const std::string chromosome(line[0]);
  const std::string_view type = line[2];
  const std::string_view attributes = line[8];
  const std::string parents = attribute(attributes, {"Parent"});
  const std::string gene = attribute(attributes, {"gene_id", "geneID"});
  const bool is_gene = type.ends_with("gene");
  const bool is_gtf = !gene.empty() && parents.empty() && attribute(attributes, {"ID"}).empty();
  if (!is_gtf && type == "exon" && !parents.empty()) {
    for (const auto parent : std::views::split(parents, ','))
      extend({chromosome, std::string(parent.begin(), parent.end())}, span, strand)
          .feature.parts.push_back(span);
    return;
  }
  // A GTF file may give the copies of a transcript one id.
  const std::string transcript = is_gtf && !is_gene ? attribute(attributes, {"transcript_id"}) : "";
  const std::string id =
      is_gtf ? gene + (transcript.empty() ? "" : strand + transcript) : attribute(attributes, {"ID"});
  if (id.empty()) return;
  Record& record = extend({chromosome, id}, span, strand);
  record.is_gene = record.is_gene || is_gene || is_gtf;
  if (!is_gene) record.parent = parents.empty() ? gene : parents.substr(0, parents.find(','));
  if (type == "exon") record.feature.parts.push_back(span);
  if (record.feature.name.empty())
    record.feature.name = unescaped(attribute(attributes, {"gene_name", "gene", "Name"}));
}

std::size_t GeneLines::finish(AnnotationRows& rows) && {
  std::map<Key, std::vector<Feature>> transcripts;
  std::map<Key, std::string> names;
  for (auto& [key, record] : records_) {
    if (!record.is_gene && record.feature.parts.empty()) continue;
    const Key gene{key.first, record.parent.empty() ? key.second : record.parent};
    // A gene's own line names it, or else one of its transcripts.
    if (!record.feature.name.empty() && (gene == key || !names.contains(gene)))
      names[gene] = record.feature.name;
    transcripts[gene].push_back(std::move(record.feature));
  }
  std::size_t count = 0;
  for (auto& [key, own] : transcripts) {
    for (Feature& gene : genes_of(std::move(own))) {
      gene.name = names.contains(key) ? names[key] : unescaped(key.second);
      rows.features[key.first].push_back(std::move(gene));
      ++count;
    }
  }
  return count;
}

}  // namespace hiclens
