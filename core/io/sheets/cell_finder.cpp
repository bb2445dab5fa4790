#include "io/sheets/cell_finder.hpp"

#include <algorithm>
#include <cctype>

#include "base/fields.hpp"
#include "base/text.hpp"
#include "io/cell_names.hpp"
#include "io/text/field_kinds.hpp"

namespace hiclens {
namespace {

/// Cell Ranger ends each barcode with -1.
std::string loose(const std::string& name) {
  const std::string plain = lower_case(without_file_suffixes(name));
  const bool is_barcode =
      plain.ends_with("-1") && plain.size() > 8 && plain.find_first_not_of("acgt") == plain.size() - 2;
  return is_barcode ? plain.substr(0, plain.size() - 2) : plain;
}

std::vector<std::string> words_of(const std::string& name) {
  std::string text = loose(name);
  std::ranges::replace_if(
      text, [](unsigned char letter) { return letter < 128 && std::isalnum(letter) == 0; }, ' ');
  Fields fields;
  fields.split(text, ' ');
  return fields.strings();
}

std::string spaced(const std::vector<std::string>& words) {
  std::string text = " ";
  for (const std::string& word : words) text += word + " ";
  return text;
}

}  // namespace

CellFinder::CellFinder(std::vector<std::string> cells) : cells_(std::move(cells)) {
  for (const std::string& cell : cells_) {
    exact_.insert(cell);
    const auto [entry, is_new] = loose_.emplace(loose(cell), cell);
    if (!is_new) entry->second.clear();
    const std::vector<std::string> words = words_of(cell);
    for (const std::string& word : words) {
      std::vector<std::size_t>& holders = cells_with_word_[word];
      if (holders.empty() || holders.back() != words_.size()) holders.push_back(words_.size());
    }
    words_.push_back(spaced(words));
  }
}

CellFinder::Match CellFinder::find(const std::string& name) const {
  if (exact_.contains(name)) return {name};
  // Our own tables put an apostrophe before a name such as =1+1.
  const std::string bare = name.starts_with('\'') ? name.substr(1) : name;
  const std::string without_folders = bare.substr(bare.find_last_of("/\\") + 1);
  for (const std::string& form : {bare, without_folders}) {
    if (const auto found = loose_.find(loose(form)); found != loose_.end()) return {found->second};
  }
  // Seurat and ArchR put the sample before a barcode.
  if (const auto found = loose_.find(lower_case(barcode_in(bare))); found != loose_.end())
    return {found->second, true};
  return {.cell = find_as_part(without_folders), .is_part = true};
}

std::string CellFinder::find_as_part(const std::string& name) const {
  const std::vector<std::string> words = words_of(name);
  const std::string wanted = spaced(words);
  // A plain number may be that of a row, and a plain word a heading or a cell type.
  const bool has_letter = wanted.find_first_not_of(" 0123456789") != std::string::npos;
  const bool has_digit = wanted.find_first_of("0123456789") != std::string::npos;
  const bool is_barcode = wanted.size() >= 8 && wanted.find_first_not_of(" acgt") == std::string::npos;
  if (!is_barcode && (!has_letter || !has_digit)) return {};
  const std::vector<std::size_t>* fewest = nullptr;
  for (const std::string& word : words) {
    const auto holders = cells_with_word_.find(word);
    if (holders == cells_with_word_.end()) return {};
    if (fewest == nullptr || holders->second.size() < fewest->size()) fewest = &holders->second;
  }
  if (fewest == nullptr) return {};
  const auto holds_name = [&](std::size_t cell) { return words_[cell].find(wanted) != std::string::npos; };
  const auto first = std::ranges::find_if(*fewest, holds_name);
  return first == fewest->end() || std::any_of(first + 1, fewest->end(), holds_name) ? "" : cells_[*first];
}

}  // namespace hiclens
