#include "io/cell_names.hpp"
#include "io/cooler/cooler_writer.hpp"
#include "io/cooler/hdf5_output.hpp"

namespace hiclens {
namespace {

namespace fs = std::filesystem;
using HighFive::Group;

void copy_object(const Group& from, const std::string& name, const Group& to, const std::string& new_name) {
  if (H5Ocopy(from.getId(), name.c_str(), to.getId(), new_name.c_str(), H5P_DEFAULT, H5P_DEFAULT) < 0) {
    HighFive::HDF5ErrMapper::ToException<HighFive::GroupException>("A cell cannot be copied");
  }
}

void copy_attributes(const Group& from, Group& to, const std::vector<std::string>& names) {
  for (const std::string& name : names) {
    const HighFive::Attribute attribute = from.getAttribute(name);
    const HighFive::DataTypeClass type = attribute.getDataType().getClass();
    if (type == HighFive::DataTypeClass::String) set_text(to, name, attribute.read<std::string>());
    if (type == HighFive::DataTypeClass::Integer) set_number(to, name, attribute.read<std::int64_t>());
    if (type == HighFive::DataTypeClass::Float) to.createAttribute(name, attribute.read<double>());
  }
}

void add_cell(Group& scool, const Group& cell) {
  if (!scool.exist("chroms")) {
    copy_object(cell, "chroms", scool, "chroms");
    const Group bins = scool.createGroup("bins");
    for (const char* column : {"chrom", "start", "end"})
      copy_object(cell.getGroup("bins"), column, bins, column);
    copy_attributes(cell, scool, {"bin-type", "bin-size", "nbins", "nchroms", "genome-assembly"});
  }
  Group copy = scool.createGroup("cells/" + path_safe_name(attribute_text(cell, "cell-name")));
  copy_attributes(cell, copy, cell.listAttributeNames());
  copy.createHardLink("chroms", scool.getGroup("chroms"));
  for (const char* column : {"bins/chrom", "bins/start", "bins/end"}) {
    copy.createHardLink(column, scool.getDataSet(column));
  }
  for (const char* part : {"pixels", "indexes", "bins/weight"}) {
    if (cell.exist(part)) copy_object(cell, part, copy, part);
  }
}

}  // namespace

void assemble_scool(const fs::path& file, const std::vector<fs::path>& cells, const std::string& metadata,
                    const Job& job) {
  write_hdf5(file, [&](const GroupPtr& root) {
    for (double done = 0; const fs::path& cell : cells) {
      job.progress(done++ / static_cast<double>(cells.size()));
      const auto lock = lock_hdf5();
      add_cell(*root, open_hdf5(cell).getGroup("/"));
    }
    const auto lock = lock_hdf5();
    set_format(*root, "HDF5::SCOOL", 1, metadata);
    set_number(*root, "ncells", std::ssize(cells));
  });
}

}  // namespace hiclens
