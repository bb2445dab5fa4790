#include "study/maps/training_cells.hpp"

#include <format>
#include <iterator>
#include <sstream>

#include "base/installation.hpp"
#include "base/random.hpp"
#include "contacts/derived_maps.hpp"
#include "io/models/model_file.hpp"
#include "io/text_stream.hpp"

namespace hiclens {

std::string cell_fingerprint(const MapPtr& counts, const Job& job) {
  constexpr Bp megabase = 1'000'000;
  if (megabase % counts->bins().resolution() != 0) return {};
  const MapPtr coarse = coarsened(counts, megabase);
  // A sum over chromosomes, which are known by their lengths, so that their names and order do not count.
  std::uint64_t sum = 0;
  for (int chromosome = 0; chromosome < coarse->bins().genome().size(); ++chromosome) {
    const BinRange bins = coarse->bins().of(chromosome);
    std::string places;
    stream_pixels(*coarse, bins, bins, job, [&](const Pixels& block) {
      for (const Pixel& pixel : block) {
        if (pixel.distance() > 0) places += std::format("{} {} ", pixel.row - bins.begin, pixel.distance());
      }
    });
    if (!places.empty())
      sum += stable_hash(places + std::to_string(coarse->bins().genome()[chromosome].length));
  }
  return sum == 0 ? "" : std::format("{:016x}", sum);
}

std::set<std::string> training_cells_of(const std::filesystem::path& model_file) {
  Model model = read_model(model_file);
  std::string text = model.facts[std::string(training_cells_fact)];
  const std::filesystem::path shipped = resource_folder() / "models";
  if (model_file.parent_path() == shipped)
    text += " " + read_small_text(shipped / (model.method == "lens" ? "lens.cells" : "published.cells"));
  std::istringstream words(text);
  return {std::istream_iterator<std::string>(words), {}};
}

}  // namespace hiclens
