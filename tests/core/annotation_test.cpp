#include <cmath>

#include "genome/assembly_annotation.hpp"
#include "io/declared_genome.hpp"
#include "io/structures/structure_files.hpp"
#include "io/tracks/annotation_reader.hpp"
#include "io/tracks/cytobands.hpp"
#include "support/suite.hpp"

namespace hiclens::test {
namespace {

class AnnotationTest : public QObject {
  Q_OBJECT

 private slots:
  void a_track_as_people_save_it_reads_like_the_clean_one() {
    const Scratch scratch;
    for (const char* text : {"chr1\t10\t20\ta\nchr1\t30\t45\tb\n",
                             "\xEF\xBB\xBF"
                             "1,10,20,a\r\n\r\n1,30,45,b\r\n",
                             "track name=x\nchrom start end name\nCHR1 30 45 b\nCHR1 10 20 a"}) {
      const auto features = read_annotation(scratch.write("a.bed", text), {})->features("chr1", {0, 100});
      QCOMPARE(features.size(), 2U);
      QVERIFY(features[1].span == Span(30, 45) && features[1].name == "b");
    }
  }

  void genes_pairs_signals_and_sequence_are_told_apart() {
    const Scratch scratch;
    const auto read = [&](const char* text) { return read_annotation(scratch.write("track", text), {}); };
    const auto genes = read(
        "1\t.\texon\t11\t20\t.\t-\t.\tgene_id \"g\"; gene_name "
        "\"Sox2\";\n1\t.\texon\t41\t50\t.\t-\t.\tgene_id \"g\";\n");
    QVERIFY(genes->find("sox2").value_or(std::pair("", Span())).second == Span(10, 50));
    QCOMPARE(genes->features("chr1", {0, 99}).at(0).parts.size(), 2U);
    QCOMPARE(read("chr1\t1\t5\tchr1\t50\t60\nchr1\t1\t5\tchr2\t1\t5\n")->summary(),
             "1 pair; 1 pair between chromosomes left out");
    const auto signal = read("chr1\t0\t10\t1\nchr1\t10\t40\t5\n")->binned("1", 0, 20, 3, {});
    QVERIFY(signal[0] == 3 && signal[1] == 5 && std::isnan(signal[2]));
    QCOMPARE(read(">chr1 x\nGGca\nNNNN\n")->binned("chr1", 0, 10'000, 1, {}).at(0), 0.75);
  }

  void the_blocks_of_a_bed_file_are_exons() {
    const Scratch scratch;
    const auto file = scratch.write("a.bed", "chr1\t100\t900\tg\t0\t-\t100\t900\t0\t2\t50,200,\t0,600,\n");
    const Feature gene = read_annotation(file, {})->features("chr1", {0, 1000}).at(0);
    QVERIFY(gene.parts == std::vector<Span>({{100, 150}, {700, 900}}));
    QCOMPARE(gene.strand, '-');
  }

  void a_gene_is_a_region_data() {
    QTest::addColumn<QString>("assembly");
    QTest::addColumn<QString>("gene");
    QTest::addColumn<QString>("chromosome");
    QTest::addColumn<int>("inside");
    QTest::newRow("mouse") << "mm10" << "Satb2" << "chr1" << 56'900'000;
    QTest::newRow("any letter case") << "mm10" << "SATB2" << "chr1" << 56'900'000;
    QTest::newRow("hg19") << "hg19" << "TP53" << "chr17" << 7'580'000;
    QTest::newRow("hg38") << "hg38" << "TP53" << "chr17" << 7'680'000;
  }

  void a_gene_is_a_region() {
    QFETCH(const QString, assembly);
    QFETCH(const QString, gene);
    QFETCH(const QString, chromosome);
    QFETCH(const int, inside);
    const GenomePtr genome = load_genome(assembly.toStdString());
    const Region found = parse_region(*genome, gene.toStdString());
    QCOMPARE((*genome)[found.chromosome].name, chromosome.toStdString());
    QVERIFY(found.start < inside && inside < found.end && found.end - found.start < 250'000);
    QCOMPARE(parse_region(*genome, gene.toStdString() + "+1Mb").start, found.start - 1'000'000);
    const AssemblyAnnotation files = annotation_of(*genome);
    QCOMPARE_GT(read_cytobands(files.bands, {}).size(), 400U);
    QCOMPARE_GT(
        read_annotation(files.cpg, {})->binned(chromosome.toStdString(), inside, 100'000, 1, {}).at(0),
        0.005);
  }

  void a_gene_that_is_missing_or_at_several_places_is_refused() {
    const auto refused = [](const char* assembly, const char* gene) {
      return refusal([&] { std::ignore = parse_region(*load_genome(assembly), gene); });
    };
    VERIFY_HOLDS(refused("mm10", "Satb99"), "no chromosome or gene “Satb99”");
    VERIFY_HOLDS(refused("hg38", "SHOX"), "lies at 2 places");
  }

  void a_track_is_told_by_more_than_its_first_row_data() {
    QTest::addColumn<QString>("name");
    QTest::addColumn<QString>("text");
    QTest::addColumn<QString>("summary");
    for (const char* gap_text : {".", "", "-inf", "NA"}) {
      QTest::addRow("gap “%s”", gap_text)
          << "a.bedGraph" << QString("chr1\t0\t10\t%1\nchr1\t10\t20\t0.5\nchr1\t20\t30\t-1\n").arg(gap_text)
          << "2 values; 1 row without a value left out (line 1)";
    }
    QTest::newRow("numbers as names") << "a.bed" << "chr1 0 10 1\nchr1 50 60 2\n" << "2 intervals";
    QTest::newRow("counts") << "a.bed" << "chr1 0 10 7\nchr1 10 20 2\n" << "2 values";
    QTest::newRow("numbers after names") << "a.bed" << "chr1 0 10 p1 12 40\nchr1 50 60 p2 3 1\n"
                                         << "2 intervals";
    QTest::newRow("unknown end") << "a.bedpe" << "chr1 30 40 . -1 -1\nchr1 0 10 chr1 50 60\n"
                                 << "1 pair; 1 pair with an unknown end left out";
    QTest::newRow("total") << "a.bed" << "chr1 0 10\nTotal 0 10\n" << "1 interval; 1 total left out (line 2)";
    QTest::newRow("copies")
        << "a.gtf"
        << "1\t.\texon\t1\t9\t.\t+\t.\tgene_id \"M\"; transcript_id "
           "\"a\";\n1\t.\texon\t9001\t9009\t.\t+\t.\tgene_id \"M\"; transcript_id \"b\";\n"
        << "2 genes";
  }

  void a_track_is_told_by_more_than_its_first_row() {
    QFETCH(const QString, name);
    QFETCH(const QString, text);
    QFETCH(const QString, summary);
    const Scratch scratch;
    QCOMPARE(read_annotation(scratch.write(name.toStdString(), text.toStdString()), {})->summary(),
             summary.toStdString());
  }

  void gff3_exons_find_their_gene_and_points_are_centres() {
    const Scratch scratch;
    const auto genes =
        read_annotation(
            scratch.write(
                "a.gff3",
                "2L\t.\tregion\t1\t9000\t.\t.\t.\tID=2L\n2L\t.\texon\t11\t20\t.\t+\t.\tParent=t1,t2\n"
                "2L\t.\tgene\t11\t90\t.\t+\t.\tID=g;Name=a%2C1\n2L\t.\tmRNA\t11\t90\t.\t+\t.\tID=t1;Parent=g;"
                "Name=a-RA\n"
                "2L\t.\tmRNA\t11\t50\t.\t+\t.\tID=t2;Parent=g\n##FASTA\n>2L\nACGT\n"),
            {})
            ->features("2L", {0, 9000});
    QCOMPARE(genes.size(), 1U);
    QCOMPARE(genes[0].name, "a,1");
    QVERIFY(genes[0].parts == std::vector<Span>({{10, 20}}));
    QCOMPARE(read_annotation(scratch.write("cpg.txt", "1\t1000\t0.25\n1\t2000\t0.75\n"), {})
                 ->binned("chr1", 1000, 1000, 1, {})
                 .at(0),
             0.5);
  }

  void a_total_is_no_chromosome_and_a_broken_first_size_is_named() {
    const Scratch scratch;
    QCOMPARE(load_genome(scratch.write("a.sizes", "chrom size\nchr1 5000\nTotal 5000\n"))->size(), 1);
    QCOMPARE(read_3dg(scratch.write("a.3dg", "1 0 0 0 0\n1 100 1 0 0\nTotal 100 1 0 0\n"), {}).size(), 2U);
    VERIFY_HOLDS(
        refusal([&] { std::ignore = load_genome(scratch.write("a.sizes", "chr1 n/a\nchr2 5000\n")); }),
        "line 1 ");
  }

  void a_broken_row_is_named() {
    const Scratch scratch;
    VERIFY_HOLDS(refusal([&] {
                   std::ignore = read_annotation(scratch.write("a.bed", "chr1\t10\t20\nchr1\t30\n"), {});
                 }),
                 "line 2");
  }
};

HICLENS_SUITE(AnnotationTest);

}  // namespace
}  // namespace hiclens::test

#include "annotation_test.moc"
