#include "io/tracks/cytobands.hpp"

#include "io/text_stream.hpp"

namespace hiclens {

std::vector<Cytoband> read_cytobands(const std::filesystem::path& file, const Job& job) {
  std::vector<Cytoband> bands;
  Fields fields;
  for_each_line(file, job, [&](std::string_view line, std::size_t number) {
    fields.split(line, '\t');
    const auto start = parse_bp(fields[1]);
    const auto end = parse_bp(fields[2]);
    if (!start || !end || *end < *start) refuse_line(file, number, line, "is no chromosome band");
    bands.push_back({std::string(fields[0]), {*start, *end}, std::string(fields[3]), std::string(fields[4])});
  });
  return bands;
}

}  // namespace hiclens
