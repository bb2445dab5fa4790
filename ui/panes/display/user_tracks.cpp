#include "panes/display/user_tracks.hpp"

#include "common/prompts.hpp"
#include "common/qt_text.hpp"
#include "model/workspace.hpp"
#include "study/tracks/compartment_tracks.hpp"

namespace hiclens::ui {

void add_user_track(Workspace& workspace, const std::filesystem::path& file, bool as_gc) {
  const GenomePtr genome = workspace.view.subject() ? workspace.view.subject()->info.genome : nullptr;
  workspace.jobs.add(
      &workspace.view, "Read " + shown(file.filename()), JobList::Kind::opening,
      [&store = workspace.store, file, genome, as_gc](const Job& job) {
        const AnnotationPtr track = as_gc ? gc_track(store, file, job) : store.annotation(file, job);
        if (genome && std::ranges::none_of(genome->chromosomes(),
                                           [&](const Chromosome& each) { return track->has(each.name); })) {
          refuse_file(file, "it has none of the cell's chromosomes", "Give a track of the same genome");
        }

        return track;
      },
      [&workspace, file, as_gc](const AnnotationPtr& track) {
        // A file that is chosen again may have changed, so what shows it must start afresh.
        workspace.view.change([&](ProjectView& view) {
          std::erase(view.annotations, file);
          if (view.gc_file == file) view.gc_file.clear();
        });
        workspace.view.change([&](ProjectView& view) {
          if (as_gc || track->is_sequence_gc()) {
            view.gc_file = file;
          } else {
            view.annotations.push_back(file);
          }
        });
        emit workspace.jobs.reported(shown(file.filename()) + ": " + to_qt(track->summary()) + ".");
      });
}

void choose_user_track(Workspace& workspace, QWidget* parent, bool as_gc) {
  choose_file(
      parent,
      as_gc ? "GC content: a FASTA, bedGraph or bigWig file" : "A BED, bedGraph, bigWig, GTF or BEDPE file",
      "All files (*)",
      [&workspace, as_gc](const QString& file) { add_user_track(workspace, to_path(file), as_gc); });
}

}  // namespace hiclens::ui
