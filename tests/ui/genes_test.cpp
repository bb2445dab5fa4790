#include <QTcpServer>
#include <QTcpSocket>

#include "genome/assemblies.hpp"
#include "ui/driver.hpp"

namespace hiclens::test {
namespace {

/// Stands in for UCSC on this computer.
class Mirror {
 public:
  explicit Mirror(std::map<QByteArray, QByteArray> files) : files_(std::move(files)) {
    server_.listen(QHostAddress::LocalHost);
    qputenv("HICLENS_UCSC_MIRROR", "http://127.0.0.1:" + QByteArray::number(server_.serverPort()));
    QObject::connect(&server_, &QTcpServer::newConnection, &server_, [this] {
      QTcpSocket* socket = server_.nextPendingConnection();
      QObject::connect(socket, &QTcpSocket::readyRead, socket, [this, socket] { answer(*socket); });
    });
  }

  [[nodiscard]] int requests() const { return requests_; }
  void shut_down() { server_.close(); }

 private:
  void answer(QTcpSocket& socket) {
    ++requests_;
    const auto file = files_.find(socket.readAll().split(' ').value(1));
    const QByteArray body = file == files_.end() ? "" : file->second;
    socket.write(file == files_.end() ? "HTTP/1.1 404 Not Found" : "HTTP/1.1 200 OK");
    socket.write("\r\nContent-Length: " + QByteArray::number(body.size()) + "\r\n\r\n" + body);
    socket.disconnectFromHost();
  }

  QTcpServer server_;
  std::map<QByteArray, QByteArray> files_;
  int requests_ = 0;
};

fs::path write_cell_on(const Scratch& scratch, const char* assembly) {
  return scratch.write_cell("cell.cool", {.chromosomes = find_assembly(assembly)->chromosomes()});
}

class GenesTest : public QObject {
  Q_OBJECT

 private slots:
  void a_built_in_gene_is_found_and_a_shallow_cell_keeps_coarse_bins() {
    const Mirror mirror({});
    const Scratch scratch;
    const Driver user;
    user.drop(scratch.write_cell("cell.txt",
                                 {.chromosomes = find_assembly("mm10")->chromosomes(), .contacts = 16'000}));
    user.choose("assembly", "Mouse mm10");
    user.click("accept");
    user.go_to("satb2");
    user.settle();
    const ui::ViewState& view = user.workspace().view;
    QCOMPARE(view.locus().chromosome, "chr1");
    QVERIFY(view.columns().start < 56'790'000 && view.columns().end > 56'980'000);
    QCOMPARE(view.settings().marked_gene, "Satb2");
    QCOMPARE_GE(view.resolution(), 100'000);
    QCOMPARE(user.panel(0).rows().back().label, "Genes");
    user.click("genes");
    user.settle();
    QCOMPARE(user.panel(0).rows().size(), 1U);
    QCOMPARE(mirror.requests(), 0);
  }

  void the_genes_of_another_assembly_are_downloaded_on_request() {
    const Mirror mirror(
        {{"/goldenPath/mm9/database/refGene.txt.gz",
          "1\tNM_1\tchr2\t+\t9000000\t9050000\t0\t0\t2\t9000000,9040000,\t9001000,9050000,\t0\tAbc1\n"},
         {"/goldenPath/mm9/database/cytoBandIdeo.txt.gz", "chr2\t0\t9000000\tqA1\tgpos50\n"}});
    const Scratch scratch;
    const Driver user;
    user.drop(write_cell_on(scratch, "mm9"));
    user.settle();
    QCOMPARE(mirror.requests(), 0);
    user.click("downloadGenes");
    user.settle();
    VERIFY_HOLDS(user.text_of("report"), "Downloaded 1 gene of mm9 and its chromosome bands.");
    user.go_to("Abc1");
    user.click("eigenvector");
    user.settle();
    const ui::ViewState& view = user.workspace().view;
    QCOMPARE(view.locus().chromosome, "chr2");
    QVERIFY(view.columns().start < 9'000'000 && view.columns().end > 9'050'000);
    QCOMPARE(user.panel(0).tracks()[1]->feed().track()->kind, TrackKind::ab_score);
    QCOMPARE(mirror.requests(), 2);
  }

  void a_download_that_fails_says_why_and_leaves_nothing() {
    Mirror mirror({});
    const Scratch scratch;
    const Driver user;
    user.drop(write_cell_on(scratch, "dm6"));
    user.click("downloadGenes");
    VERIFY_HOLDS(user.answer("OK"), "UCSC has no RefSeq genes for dm6");
    mirror.shut_down();
    user.click("downloadGenes");
    VERIFY_HOLDS(user.answer("OK"), "Check the network connection");
    QVERIFY(!fs::exists(download_folder("dm6")));
  }
};

HICLENS_SUITE(GenesTest);

}  // namespace
}  // namespace hiclens::test

#include "genes_test.moc"
