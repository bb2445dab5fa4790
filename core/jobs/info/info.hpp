#pragma once

#include "jobs/declare/run.hpp"

namespace hiclens {

struct Info : CommonOptions {
  static constexpr JobName name{"info", "Say what the inputs hold, and what reading them drops"};

  std::filesystem::path output;

  void declare(FieldList& fields);
  Report run(Run& run) const;
};

}  // namespace hiclens
