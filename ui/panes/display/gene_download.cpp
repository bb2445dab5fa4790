#include "panes/display/gene_download.hpp"

#include <QEventLoop>
#include <QNetworkAccessManager>
#include <QNetworkReply>
#include <QPushButton>
#include <QTemporaryDir>
#include <QTimer>

#include "base/files.hpp"
#include "common/controls.hpp"
#include "common/qt_text.hpp"
#include "io/tracks/annotation_conversion.hpp"
#include "model/workspace.hpp"

namespace hiclens::ui {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

/// UCSC's largest table of transcripts has a tenth of this.
constexpr qint64 largest_table = 100 << 20;

/// Returns false if the server has no such file.
bool download(const QUrl& address, const fs::path& file, const Job& job) {
  QNetworkAccessManager network;
  network.setTransferTimeout(30s);
  const std::unique_ptr<QNetworkReply> reply(network.get(QNetworkRequest(address)));
  while (!reply->isFinished()) {
    QEventLoop waiting;
    QTimer::singleShot(50ms, &waiting, &QEventLoop::quit);
    waiting.exec();
    const double size = reply->header(QNetworkRequest::ContentLengthHeader).toDouble();
    job.progress(size > 0 ? std::min(static_cast<double>(reply->bytesAvailable()) / size, 1.0) : 0);
    if (reply->bytesAvailable() > largest_table)
      throw UserError(address.toString().toStdString() + " is far too large for a table of genes.");
  }
  if (reply->error() == QNetworkReply::ContentNotFoundError) return false;
  if (reply->error() != QNetworkReply::NoError) {
    throw UserError(QString("%1 cannot be downloaded (%2). Check the network connection, or drop a GTF or "
                            "BED file of genes on the window.")
                        .arg(address.toString(), reply->errorString())
                        .toStdString());
  }
  write_file(file, reply->readAll().toStdString());
  return true;
}

/// Returns what was fetched, in a sentence.
std::string download_annotation(const std::string& assembly, const Job& job) {
  const QString server = qEnvironmentVariable("HICLENS_UCSC_MIRROR", "https://hgdownload.soe.ucsc.edu");
  const QTemporaryDir scratch;
  const auto fetch = [&](const QString& table, const Job& part) {
    const fs::path file = to_path(scratch.filePath(table));
    const QUrl address(server + "/goldenPath/" + to_qt(assembly) + "/database/" + table);
    return download(address, file, part) ? file : fs::path();
  };
  AnnotationSources sources{.transcripts = fetch("refGene.txt.gz", job.part(0, 0.8))};
  if (sources.transcripts.empty())
    throw UserError("UCSC has no RefSeq genes for " + assembly +
                    ". Drop a GTF or BED file of genes on the window.");
  sources.bands = fetch("cytoBandIdeo.txt.gz", job.part(0.8, 0.9));
  const std::size_t genes = convert_annotation(sources, download_folder(assembly), job.part(0.9, 1));
  return "Downloaded " + counted(genes, "gene") + " of " + assembly +
         (sources.bands.empty() ? "; UCSC has no chromosome bands for it." : " and its chromosome bands.");
}

}  // namespace

QPushButton* make_download_button(Workspace& workspace, QWidget* parent) {
  const auto running = std::make_shared<int>(-1);
  const auto start = [&workspace, running] {
    if (workspace.jobs.entries().contains(*running)) return;
    const std::string assembly = workspace.view.annotation().assembly;
    *running = workspace.jobs.add(
        &workspace.view, "Download genes of " + to_qt(assembly), JobList::Kind::opening,
        [assembly](const Job& job) { return download_annotation(assembly, job); },
        [&workspace](const std::string& report) {
          workspace.view.find_annotation_again();
          workspace.view.change([](ProjectView& view) { view.show_genes = true; });
          emit workspace.jobs.reported(to_qt(report));
        });
  };
  return make_button(parent, "downloadGenes", "Download genes",
                     "Fetches a few megabytes of genes and chromosome bands from the UCSC Genome Browser, "
                     "once. Nothing about your cells is sent.",
                     start);
}

}  // namespace hiclens::ui
