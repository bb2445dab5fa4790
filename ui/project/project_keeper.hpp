#pragma once

#include <QTimer>

#include "model/workspace.hpp"
#include "project/autosave.hpp"

namespace hiclens::ui {

/// Saves, opens and autosaves the window's project, and recovers one after a crash.
class ProjectKeeper : public QObject {
  Q_OBJECT

 public:
  ProjectKeeper(Workspace& workspace, QWidget* window);
  /// A window that closes in good order leaves nothing to recover.
  ~ProjectKeeper() override;

  /// Empty until the project has been saved or opened.
  [[nodiscard]] const std::filesystem::path& file() const { return file_; }
  [[nodiscard]] bool is_modified() const { return changes_ != saved_changes_; }

  void open(const std::filesystem::path& file);
  void start_new(const std::function<void()>& then = {});
  /// `then` is called only once the project is safely on disk.
  void save(const std::function<void()>& then = {});
  void save_as(const std::function<void()>& then = {});

  /// What is open now is not worth asking about.
  void forget_changes();
  /// Whether closing would lose labels, groups, filters, results, or changes to a saved project.
  [[nodiscard]] bool has_unsaved_work() const;
  /// Calls `proceed` now if nothing would be lost, otherwise once the user has saved or declined to.
  void guard_unsaved_work(const std::function<void()>& proceed);

  /// Offers the autosaved project of a window that did not close in good order, if there is one.
  void offer_recovery();

 signals:
  /// The file or its modified state.
  void state_changed();

 private:
  /// `recovered` is null unless `file` is an autosaved copy, which this window then takes over.
  void load(const std::filesystem::path& file, const std::shared_ptr<Autosave>& recovered);
  void find_missing(const Project& project, const std::vector<std::filesystem::path>& missing,
                    const std::function<void(const Project&)>& then);
  void adopt(const Project& project, std::vector<SurveyedCell> cells, const std::filesystem::path& file,
             bool modified);
  void write(const std::filesystem::path& file, const std::function<void()>& then);
  void note_change();
  void autosave();

  Workspace& workspace_;
  QWidget* window_;
  std::filesystem::path file_;
  /// The parts of the view that took work: panels, tracks, bookmarks and the figure.
  ProjectView arranged_;
  int changes_ = 0;
  int saved_changes_ = 0;
  std::shared_ptr<Autosave> autosave_;
  QTimer autosave_timer_;
  Request autosaving_;
  Request searching_;
  Request forgetting_;
};

/// Most recent first.
[[nodiscard]] QStringList recent_files();
void add_recent_file(const QString& file);

}  // namespace hiclens::ui
