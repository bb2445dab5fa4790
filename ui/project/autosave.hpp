#pragma once

#include <QLockFile>

#include <mutex>

#include "study/project/project_file.hpp"

namespace hiclens::ui {

/// One window's autosaved project, locked while that window lives. Safe to use from any thread.
class Autosave {
 public:
  /// A new one, or with `file` one that a crashed window left.
  explicit Autosave(std::filesystem::path file = {});

  /// The newest autosaved project whose window is gone, now locked; null if there is none.
  [[nodiscard]] static std::shared_ptr<Autosave> find_abandoned();

  [[nodiscard]] const std::filesystem::path& file() const { return file_; }
  void write(const Project& project);
  /// Removes the file, and ignores writes that are still under way.
  void discard();

 private:
  std::filesystem::path file_;
  QLockFile lock_;
  std::mutex mutex_;
  bool discarded_ = false;
};

}  // namespace hiclens::ui
