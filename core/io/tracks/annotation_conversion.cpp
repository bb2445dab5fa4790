#include "io/tracks/annotation_conversion.hpp"

#include <cmath>
#include <format>
#include <map>

#include "base/files.hpp"
#include "genome/assembly_annotation.hpp"
#include "io/text_stream.hpp"
#include "io/tracks/cytobands.hpp"

namespace hiclens {
namespace {

namespace fs = std::filesystem;

constexpr Bp cpg_step = 20'000;
constexpr Bp gene_density_step = 100'000;

/// The columns of refGene that are used, from 0.
enum Column : std::uint8_t {
  accession_column = 1,
  chromosome_column = 2,
  strand_column = 3,
  start_column = 4,
  end_column = 5,
  exon_starts_column = 9,
  exon_ends_column = 10,
  symbol_column = 12
};

struct Transcripts {
  std::vector<Feature> curated;
  std::vector<Feature> predicted;
};

using GenesByChromosome = std::map<std::string, std::vector<Feature>>;

/// Patches and alternative haplotypes, such as chr6_apd_hap1, repeat the genes of their chromosome.
bool is_main_chromosome(std::string_view name) {
  return !name.starts_with("chr") || name.find('_') == std::string_view::npos;
}

std::optional<Span> parse_span(std::string_view start, std::string_view end) {
  const auto from = parse_bp(start);
  const auto to = parse_bp(end);
  if (!from || !to || *from > *to || *to >= max_chromosome_length) return std::nullopt;
  return Span{*from, *to};
}

std::optional<Feature> parse_transcript(const Fields& fields) {
  const auto span = parse_span(fields[start_column], fields[end_column]);
  if (!span || fields[symbol_column].empty()) return std::nullopt;
  Feature transcript{*span, std::string(fields[symbol_column]), fields[strand_column] == "-" ? '-' : '+'};
  Fields starts;
  Fields ends;
  starts.split(fields[exon_starts_column], ',');
  ends.split(fields[exon_ends_column], ',');
  for (int at = 0; at < starts.size(); ++at) {
    const auto exon = parse_span(starts[at], ends[at]);
    if (!exon || exon->start < span->start || exon->end > span->end) return std::nullopt;
    transcript.parts.push_back(*exon);
  }
  return transcript;
}

GenesByChromosome read_genes(const fs::path& file, const Job& job) {
  // By chromosome and symbol.
  std::map<std::pair<std::string, std::string>, Transcripts> found;
  Fields fields;
  for_each_line(file, job, [&](std::string_view line, std::size_t number) {
    fields.split(line, '\t');
    auto transcript = parse_transcript(fields);
    if (!transcript) refuse_line(file, number, line, "is no transcript");
    // XR: predicted and non-coding. They would outnumber the known genes.
    const std::string_view accession = fields[accession_column];
    if (!is_main_chromosome(fields[chromosome_column]) || accession.starts_with("XR_")) return;
    Transcripts& own = found[{std::string(fields[chromosome_column]), transcript->name}];
    (accession.starts_with("XM_") ? own.predicted : own.curated).push_back(std::move(*transcript));
  });
  GenesByChromosome genes;
  for (auto& [key, own] : found)
    std::ranges::move(genes_of(std::move(own.curated.empty() ? own.predicted : own.curated)),
                      std::back_inserter(genes[key.first]));
  for (auto& [chromosome, own] : genes)
    std::ranges::stable_sort(own, {}, [](const Feature& gene) { return gene.span.start; });
  return genes;
}

std::string bed12_of(const GenesByChromosome& genes) {
  std::string text;
  for (const auto& [chromosome, own] : genes) {
    for (const Feature& gene : own) {
      std::string sizes;
      std::string offsets;
      for (const Span exon : gene.parts) {
        sizes += std::format("{},", exon.end - exon.start);
        offsets += std::format("{},", exon.start - gene.span.start);
      }
      text +=
          std::format("{0}\t{1}\t{2}\t{3}\t0\t{4}\t{1}\t{2}\t0\t{5}\t{6}\t{7}\n", chromosome, gene.span.start,
                      gene.span.end, gene.name, gene.strand, gene.parts.size(), sizes, offsets);
    }
  }
  return text;
}

/// The logarithm of one more than the genes in each step, so that a cluster of copies does not decide alone.
std::string gene_density_of(const GenesByChromosome& genes) {
  std::string text;
  for (const auto& [chromosome, own] : genes) {
    std::vector<int> counts((own.back().span.start / gene_density_step) + 1);
    for (const Feature& gene : own) ++counts[gene.span.start / gene_density_step];
    for (Bp start = 0; const int count : counts) {
      text += std::format("{}\t{}\t{}\t{:.3f}\n", chromosome, start, start + gene_density_step,
                          std::log1p(count));
      start += gene_density_step;
    }
  }
  return text;
}

std::string cpg_of(const fs::path& file, const Job& job) {
  std::string text;
  Fields fields;
  for_each_line(file, job, [&](std::string_view line, std::size_t number) {
    fields.split(line, '\t');
    const auto centre = parse_bp(fields[1]);
    if (!centre || !parse_number(fields[2])) refuse_line(file, number, line, "has no position and value");
    text += std::format("{}\t{}\t{}\t{}\n", fields[0], std::max<Bp>(*centre - (cpg_step / 2), 0),
                        *centre + (cpg_step / 2), fields[2]);
  });
  return text;
}

std::string bands_of(const fs::path& file, const Job& job) {
  std::string text;
  for (const Cytoband& band : read_cytobands(file, job)) {
    if (!is_main_chromosome(band.chromosome)) continue;
    text += std::format("{}\t{}\t{}\t{}\t{}\n", band.chromosome, band.span.start, band.span.end, band.name,
                        band.stain);
  }
  return text;
}

}  // namespace

std::size_t convert_annotation(const AnnotationSources& sources, const fs::path& folder, const Job& job) {
  const GenesByChromosome genes = read_genes(sources.transcripts, job);
  if (genes.empty()) refuse_damaged(sources.transcripts, "it lists no gene");
  const std::string bands = sources.bands.empty() ? "" : bands_of(sources.bands, job.quiet());

  std::error_code failure;
  fs::create_directories(folder, failure);
  if (failure) refuse_write(folder, failure);
  if (!bands.empty()) write_file(folder / AssemblyAnnotation::bands_name, bands);
  if (sources.cpg.empty()) {
    write_file(folder / AssemblyAnnotation::gene_density_name, gene_density_of(genes));
  } else {
    write_file(folder / AssemblyAnnotation::cpg_name, cpg_of(sources.cpg, job.quiet()));
  }
  // Last, since it marks the folder as whole.
  write_file(folder / AssemblyAnnotation::genes_name, bed12_of(genes));

  std::size_t count = 0;
  for (const auto& [chromosome, own] : genes) count += own.size();
  return count;
}

}  // namespace hiclens
