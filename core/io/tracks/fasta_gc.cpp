#include "io/tracks/fasta_gc.hpp"

#include "io/text_stream.hpp"
#include "io/tracks/stored_annotation.hpp"

namespace hiclens {
namespace {

constexpr Bp step = 10'000;

struct GcCounter {
  std::vector<SignalPiece>* pieces = nullptr;
  Bp position = 0;
  int strong = 0;
  int weak = 0;

  void add(std::string_view bases) {
    while (!bases.empty()) {
      const std::string_view part = bases.substr(0, step - (position % step));
      for (const char base : part) {
        const int lower = base | 0x20;
        strong += lower == 'g' || lower == 'c' ? 1 : 0;
        weak += lower == 'a' || lower == 't' ? 1 : 0;
      }
      position += std::ssize(part);
      bases.remove_prefix(part.size());
      if (position % step == 0) close_piece();
    }
  }

  void close_piece() {
    if (strong + weak > 0) {
      pieces->push_back({static_cast<std::int32_t>((position - 1) / step * step),
                         static_cast<std::int32_t>(position),
                         static_cast<float>(strong) / static_cast<float>(strong + weak)});
    }
    strong = weak = 0;
  }
};

}  // namespace

AnnotationPtr read_gc_content(const std::filesystem::path& file, const Job& job) {
  AnnotationRows rows;
  GcCounter counter;
  for_each_line(file, job, [&](std::string_view line, std::size_t number) {
    line = trimmed(line);
    if (line.starts_with('>')) {
      counter.close_piece();
      counter = {&rows.signal[std::string(line.substr(1, line.find_first_of(" \t") - 1))]};
    } else if (counter.pieces == nullptr || counter.position + std::ssize(line) > max_chromosome_length) {
      refuse_line(file, number, line, "is not part of a named sequence of up to 2 Gb");
    } else {
      counter.add(line);
    }
  });
  counter.close_piece();
  if (rows.signal.empty()) refuse_file(file, "it holds no sequence", "Give the genome as FASTA");
  const std::string summary = "GC content of " + counted(rows.signal.size(), "sequence");
  rows.is_sequence_gc = true;
  return stored_annotation(Annotation::Kind::signal, summary, std::move(rows));
}

}  // namespace hiclens
