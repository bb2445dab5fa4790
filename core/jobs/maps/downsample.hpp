#pragma once

#include "jobs/declare/run.hpp"

namespace hiclens {

struct Downsample : CommonOptions {
  static constexpr JobName name{"downsample", "Keep a random part of the contacts"};

  std::filesystem::path output;
  std::filesystem::path rest;
  Thinning thinning;

  void declare(FieldList& fields);
  Report run(Run& run) const;
};

}  // namespace hiclens
