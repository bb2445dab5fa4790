

#include "ui/driver.hpp"

namespace hiclens::test {
namespace {

class FigureTest : public QObject {
  Q_OBJECT

 private slots:
  void every_format_has_the_chosen_size_and_text_stays_text() {
    const Scratch scratch;
    const Driver user;
    user.drop(scratch.write_cell("cell.cool"));
    for (const QString format : {"PDF", "SVG", "PNG", "TIFF"}) {
      user.trigger("exportFigure");
      user.choose("figureFormat", format);
      user.choose("journal", "Nature, one column");
      user.type("figureDpi", "600\t");
      user.type("figureTitle", "<b>x</b> & y");
      user.click("accept");
      user.choose_file(scratch / "figure");
      user.settle();
    }
    const QImage png((scratch / "figure.png").c_str());
    QCOMPARE(png.width(), 2102);  // 89 mm at 600 dpi
    QCOMPARE(QImage((scratch / "figure.tiff").c_str()).convertToFormat(png.format()), png);
    VERIFY_HOLDS(read_file(scratch / "figure.pdf"), "/MediaBox [0 0 252");
    VERIFY_HOLDS(read_file(scratch / "figure.pdf"), "/FontFile");
    QXmlStreamReader svg(QByteArray::fromStdString(read_file(scratch / "figure.svg")));
    QStringList texts;
    while (!svg.atEnd()) {
      if (svg.readNext() == QXmlStreamReader::StartElement && svg.name() == u"text")
        texts << svg.readElementText();
    }
    QVERIFY(!svg.hasError());
    QVERIFY(texts.contains("<b>x</b> & y"));
  }

  void the_article_preset_is_copied_with_its_methods() {
    const Scratch scratch;
    const Driver user;
    user.drop(scratch.write_cell("cell.cool"));
    user.trigger("exportFigure");
    user.choose("figurePreset", "Down-sampled to 10%");
    user.click("copyMethods");
    VERIFY_HOLDS(QGuiApplication::clipboard()->text().toStdString(), "10%");
    VERIFY_HOLDS(QGuiApplication::clipboard()->text().toStdString(), "Lens");
    user.click("copyFigure");
    user.settle();
    QCOMPARE(QGuiApplication::clipboard()->image().width(), 2161);
    QCOMPARE(user.panel(2).title(), "Original");
    QTest::keyClick(&user.find("figureDialog"), Qt::Key_Escape);
    QVERIFY(user.workspace().view.settings().panels == ProjectView().panels);
  }

  void a_project_gives_its_figure_without_a_display() {
    const Scratch scratch;
    const Driver user;
    user.drop(scratch.write_cell("cell.cool"));
    user.go_to("chr2:3-9Mb");
    user.trigger("save");
    user.choose_file(scratch / "study");
    user.trigger("exportFigure");
    user.choose("figureFormat", "PNG");
    user.click("accept");
    user.choose_file(scratch / "window");
    user.settle();

    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    for (const char* name : {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"}) environment.remove(name);
    QProcess program;
    program.setProcessEnvironment(environment);
    program.start(
        QCoreApplication::applicationDirPath() + "/../bin/hiclens",
        {(scratch / "study.hiclens").c_str(), "--export-figure", (scratch / "headless.png").c_str()});
    QVERIFY(program.waitForFinished(120'000));
    QVERIFY2(program.exitCode() == 0, program.readAllStandardError());
    VERIFY_HOLDS(program.readAllStandardOutput().toStdString(), "Lens");
    const auto small = [&](const char* name) {
      return QImage((scratch / name).c_str()).scaled(12, 8, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
    };
    const QImage headless = small("headless.png");
    const QImage window = small("window.png");
    for (int at = 0; at < 96; ++at)
      QCOMPARE_LT(std::abs(qBlue(headless.pixel(at % 12, at / 12)) - qBlue(window.pixel(at % 12, at / 12))),
                  12);
  }
};

HICLENS_SUITE(FigureTest);

}  // namespace
}  // namespace hiclens::test

#include "figure_test.moc"
