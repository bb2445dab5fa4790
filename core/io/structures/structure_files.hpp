#pragma once

#include <filesystem>
#include <vector>

#include "structure/reconstruction.hpp"

namespace hiclens {

[[nodiscard]] bool is_named_like_structure(const std::filesystem::path& file);

/// A .3dg table of chromosome, position, x, y and z, with homologues named as dip-c or hickit does.
[[nodiscard]] Structure read_3dg(const std::filesystem::path& file, const Job& job);
/// Rows of x, y and z, or a .3dg.
[[nodiscard]] std::vector<Point> read_coordinates(const std::filesystem::path& file, const Job& job);

/// Refuses an ending other than .3dg, .pdb and .cif.
void check_structure_output(const std::filesystem::path& file);
/// One replicate, in the format that the ending names. PDB and mmCIF have a Cα atom for each bead,
/// 3.8 Å apart, with the uncertainty as its B-factor.
void write_structure(const std::filesystem::path& file, const Reconstruction& made,
                     std::size_t replicate = 0);

}  // namespace hiclens
