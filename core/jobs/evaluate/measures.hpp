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
};
/// In the order in which they are shown.
[[nodiscard]] const std::vector<Measure>& measures();
/// "psnr@0.75".
[[nodiscard]] std::string at_ratio(const std::string& measure, double ratio);

}  // namespace hiclens
