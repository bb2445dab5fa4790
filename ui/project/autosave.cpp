#include "project/autosave.hpp"

#include <QDir>
#include <QStandardPaths>
#include <QUuid>

#include "common/qt_text.hpp"
#include "study/project/project_file.hpp"

namespace hiclens::ui {
namespace {

QDir folder() { return QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/autosave"; }

std::filesystem::path new_file() {
  return to_path(folder().filePath(QUuid::createUuid().toString(QUuid::Id128) + to_qt(project_suffix)));
}

}  // namespace

Autosave::Autosave(std::filesystem::path file)
    : file_(file.empty() ? new_file() : std::move(file)), lock_(shown(file_) + ".lock") {
  lock_.setStaleLockTime(0);  // stale only when its process is gone, however old it is
}

std::shared_ptr<Autosave> Autosave::find_abandoned() {
  for (const QFileInfo& file :
       folder().entryInfoList({"*" + to_qt(project_suffix)}, QDir::Files, QDir::Time)) {
    auto found = std::make_shared<Autosave>(to_path(file.filePath()));
    if (found->lock_.tryLock()) return found;
  }
  return nullptr;
}

void Autosave::write(const Project& project) {
  const std::scoped_lock lock(mutex_);
  if (discarded_) return;
  if (!lock_.isLocked()) {
    folder().mkpath(".");
    QFile::setPermissions(folder().path(), QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
    lock_.tryLock();
  }
  write_project(file_, project);
}

void Autosave::discard() {
  const std::scoped_lock lock(mutex_);
  discarded_ = true;
  QFile::remove(file_);
}

}  // namespace hiclens::ui
