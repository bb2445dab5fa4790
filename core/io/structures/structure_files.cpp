#include "io/structures/structure_files.hpp"

#include <algorithm>
#include <cmath>
#include <format>

#include "base/error.hpp"
#include "base/files.hpp"
#include "io/text/numbers.hpp"
#include "io/text/table_writer.hpp"
#include "io/text_stream.hpp"

namespace hiclens {
namespace {

namespace fs = std::filesystem;

/// Ångströms between Cα atoms; viewers join atoms that are about this far apart.
constexpr double bond_length = 3.8;

/// Calls `visit(fields, point)` for rows whose x is in column `first`. Rows before the first such one are
/// titles.
template <typename Visit>
void for_each_point(const fs::path& file, int first, const Job& job, Visit visit) {
  Fields fields;
  std::size_t points = 0;
  for_each_line(file, job, [&](std::string_view line, std::size_t number) {
    fields.split(line, likely_separator(line));
    if (points > 0 && names_total(fields[0])) return;
    const std::array values{parse_value(fields[first]), parse_value(fields[first + 1]),
                            parse_value(fields[first + 2])};
    const auto is_sound = [](std::optional<double> value) { return value && std::abs(*value) < 1e12; };
    const auto position = first > 0 ? parse_position(fields[1]) : 0;
    if (!std::ranges::all_of(values, is_sound) || !position || *position < 0 ||
        *position > max_chromosome_length) {
      if (points == 0 && std::ranges::count(values, std::optional<double>()) == 3 &&
          (first == 0 || !position))
        return;
      refuse_line(file, number, line,
                  first > 0 ? "it is not chromosome, position, x, y and z" : "it is not x, y and z");
    }
    if (++points > max_beads)
      refuse_file(file, "it has over " + format_count(max_beads) + " beads", "Use a coarser structure");
    visit(fields[0], std::llround(*position),
          Point{static_cast<float>(*values[0]), static_cast<float>(*values[1]),
                static_cast<float>(*values[2])});
  });
  if (points < 2)
    refuse_file(file, "it holds no structure", "Choose a table of chromosome, position, x, y and z");
}

/// Only if most names come in pairs are they homologues: a chimpanzee has chromosomes 2a and 2b.
std::vector<Chain> chains_named(const std::vector<std::string>& names) {
  const std::set all(names.begin(), names.end());
  std::vector<Chain> chains;
  for (const std::string& name : names) {
    auto [chromosome, homologue] = split_homologue(name, all);
    chains.push_back({std::move(chromosome), homologue});
  }
  if (2 * std::ranges::count(chains, Homologue::unknown, &Chain::homologue) <= std::ssize(chains))
    return chains;
  for (std::size_t at = 0; at < names.size(); ++at) {
    if (!names[at].ends_with(')')) chains[at] = {names[at]};
  }
  return chains;
}

/// Only letters, digits and a few marks, so that it stays one word of the format.
std::string plain_word(std::string text) {
  std::ranges::replace_if(
      text,
      [](unsigned char letter) {
        return std::isalnum(letter) == 0 &&
               std::string_view("().-").find(static_cast<char>(letter)) == std::string_view::npos;
      },
      '_');
  return text;
}

struct Atom {
  int chain;
  /// From 1 at the chain's first bead; gaps skip numbers.
  Bp residue;
  Point point;
  double uncertainty;
};

std::vector<Atom> atoms_of(const Reconstruction& made, const Structure& structure) {
  const Point centre = centre_of(structure.points);
  const auto scale = static_cast<float>(bond_length / structure.spacing());
  std::vector<Atom> atoms;
  for (Bp first = 0; const auto [chain, start] : structure.loci) {
    const std::size_t bead = atoms.size();
    if (bead == 0 || atoms.back().chain != chain) first = start;
    atoms.push_back({chain, ((start - first) / structure.resolution) + 1,
                     (structure.points[bead] - centre) * scale,
                     made.uncertainty.empty() ? 0 : std::min(made.uncertainty[bead], 99.0)});
  }
  return atoms;
}

/// What the numbers mean, in lines that start with `lead`.
std::string remarks(const Reconstruction& made, const Structure& structure, std::string_view lead,
                    const std::function<std::string(int)>& chain_id) {
  std::string text = std::format("{0}HiCLens: one residue is {1}. Scale and hand are arbitrary.\n", lead,
                                 format_bp(structure.resolution));
  if (made.is_blend) text += std::format("{}Each chain is a blend of two copies.\n", lead);
  for (std::size_t bead = 0; bead < structure.size(); ++bead) {
    const auto [chain, start] = structure.loci[bead];
    if (bead > 0 && structure.loci[bead - 1].chain == chain) continue;
    text += std::format("{}Chain {} is {:.24}; residue 1 starts at {}.\n", lead, chain_id(chain),
                        plain_word(structure.chains[chain].name()), start);
  }
  return text;
}

std::string pdb_text(const fs::path& file, const Reconstruction& made, const Structure& structure) {
  static constexpr std::string_view letters =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";
  const std::vector<Atom> atoms = atoms_of(made, structure);
  const auto overflows = [](const Atom& atom) {
    return atom.residue > 9999 || distance(atom.point, {}) > 999;
  };
  if (atoms.size() > 99'999 || structure.chains.size() > letters.size() ||
      std::ranges::any_of(atoms, overflows)) {
    refuse_file(file, "this structure is too large for the PDB format's columns", "Save it as .cif or .3dg");
  }
  std::string text =
      remarks(made, structure, "REMARK 999 ", [](int chain) { return std::string(1, letters[chain]); });
  for (std::size_t serial = 0; const auto& [chain, residue, point, uncertainty] : atoms) {
    text += std::format("ATOM  {:5}  CA  GLY {}{:4}    {:8.3f}{:8.3f}{:8.3f}  1.00{:6.2f}           C  \n",
                        ++serial, letters[chain], residue, point.x, point.y, point.z, uncertainty);
  }
  for (std::size_t bead = 0; bead < atoms.size(); ++bead) {
    if (structure.continues(bead)) text += std::format("CONECT{:5}{:5}\n", bead + 1, bead + 2);
  }
  return text + "END\n";
}

std::string cif_text(const Reconstruction& made, const Structure& structure) {
  const auto chain_id = [](int chain) { return std::format("C{}", chain + 1); };
  std::string text = "data_hiclens\n" + remarks(made, structure, "# ", chain_id) + "loop_\n";
  for (const char* column :
       {"group_PDB", "id", "type_symbol", "label_atom_id", "label_alt_id", "label_comp_id", "label_asym_id",
        "label_entity_id", "label_seq_id", "pdbx_PDB_ins_code", "Cartn_x", "Cartn_y", "Cartn_z", "occupancy",
        "B_iso_or_equiv", "auth_seq_id", "auth_asym_id", "pdbx_PDB_model_num"}) {
    text += std::format("_atom_site.{}\n", column);
  }
  for (std::size_t serial = 0; const auto& [chain, residue, point, uncertainty] : atoms_of(made, structure)) {
    text +=
        std::format("ATOM {0} C CA . GLY {1} {2} {3} ? {4:.3f} {5:.3f} {6:.3f} 1.00 {7:.2f} {3} {1} 1\n",
                    ++serial, chain_id(chain), chain + 1, residue, point.x, point.y, point.z, uncertainty);
  }
  return text + "#\n";
}

std::string table_text(const Reconstruction& made, const Structure& structure) {
  std::string text = made.is_blend ? "#note: each chain is a blend of two copies\n" : "";
  for (std::size_t bead = 0; const auto [chain, start] : structure.loci) {
    const Point point = structure.points[bead++];
    text += std::format("{}\t{}\t{}\t{}\t{}\n", table_field(structure.chains[chain].name()), start, point.x,
                        point.y, point.z);
  }
  return text;
}

}  // namespace

bool is_named_like_structure(const fs::path& file) {
  const std::string name = lower_case(file.filename().string());
  return std::ranges::any_of(std::array{".3dg", ".3dg.gz", ".3dg.txt", ".3dg.txt.gz"},
                             [&](const char* ending) { return name.ends_with(ending); });
}

Structure read_3dg(const fs::path& file, const Job& job) {
  std::map<std::string, int> numbers;
  std::vector<std::string> names;
  std::vector<std::pair<Locus3d, Point>> beads;
  for_each_point(file, 2, job, [&](std::string_view name, Bp position, Point point) {
    const auto [entry, is_new] = numbers.emplace(lower_case(name), names.size());
    if (is_new) names.emplace_back(name);
    if (name.empty() || names.size() > 10'000)
      refuse_file(file, "its first column does not name chromosomes",
                  "Choose a table of chromosome, position, x, y and z");
    beads.push_back({{entry->second, position}, point});
  });
  std::ranges::sort(beads, {}, &std::pair<Locus3d, Point>::first);
  Structure structure;
  structure.chains = chains_named(names);
  std::map<Bp, std::size_t> steps;
  for (const auto& [locus, point] : beads) {
    if (!structure.loci.empty() && structure.loci.back().chain == locus.chain)
      ++steps[locus.start - structure.loci.back().start];
    if (steps.contains(0))
      refuse_file(file, std::format("{} has two beads at {}", names[locus.chain], locus.start),
                  "Keep one model to a file");
    structure.loci.push_back(locus);
    structure.points.push_back(point);
  }
  if (steps.empty()) refuse_file(file, "no chromosome has two beads", "Choose a finer structure");
  structure.resolution =
      std::ranges::max_element(steps, {}, &std::pair<const Bp, std::size_t>::second)->first;
  return structure;
}

std::vector<Point> read_coordinates(const fs::path& file, const Job& job) {
  if (is_named_like_structure(file)) return read_3dg(file, job).points;
  std::vector<Point> points;
  for_each_point(file, 0, job,
                 [&](std::string_view /*name*/, Bp /*position*/, Point point) { points.push_back(point); });
  return points;
}

void check_structure_output(const fs::path& file) {
  if (const std::string suffix = lower_case(file.extension().string());
      suffix != ".3dg" && suffix != ".pdb" && suffix != ".cif") {
    refuse_file(file, "its ending names no format for a structure", "End it in .3dg, .pdb or .cif");
  }
}

void write_structure(const fs::path& file, const Reconstruction& made, std::size_t replicate) {
  check_structure_output(file);
  const Structure& structure = made.replicates.at(replicate);
  const std::string suffix = lower_case(file.extension().string());
  if (suffix == ".3dg") write_file(file, table_text(made, structure));
  if (suffix == ".pdb") write_file(file, pdb_text(file, made, structure));
  if (suffix == ".cif") write_file(file, cif_text(made, structure));
}

}  // namespace hiclens
