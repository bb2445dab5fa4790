#pragma once

#include <string>
#include <vector>

namespace hiclens {

struct Measure {
  std::string name;
  std::string label;
  std::string help;
  /// Left out where there is room for only the main ones.
  bool is_detail = false;
  int decimals = 3;
  /// For a measure that is taken at several ratios, the name and label that they share; otherwise its own.
  std::string family = name;
  std::string family_label = label;
};
/// In the order in which they are shown.
[[nodiscard]] const std::vector<Measure>& measures();
/// "psnr@0.75".
[[nodiscard]] std::string at_ratio(const std::string& measure, double ratio);

}  // namespace hiclens
