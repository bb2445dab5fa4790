#include "genome/assemblies.hpp"
#include "io/declared_genome.hpp"
#include "support/suite.hpp"

namespace hiclens::test {
namespace {

class GenomeTest : public QObject {
  Q_OBJECT

 private slots:
  void chromosomes_match_by_alias() {
    const GenomePtr genome = find_assembly("GRCm38");
    QCOMPARE(genome->name(), "mm10");
    for (const char* name : {"chr2", "2", "CHR2", "mm10_chr2"}) QCOMPARE(genome->find(name), 1);
    QCOMPARE(genome->find("MT"), genome->find("chrM"));
    QVERIFY(!genome->find("chr2_random"));
    QVERIFY(!Genome("", {{"hg19_chr1", 9}, {"mm10_chr1", 9}}).find("chr1"));
  }

  void regions_are_read_as_people_write_them() {
    const GenomePtr genome = find_assembly("mm10");
    const Region expected{1, 9'600'000, 11'200'000};
    for (const char* text :
         {"chr2:9.6-11.2Mb", "2:9,600,000-11,200,000", " chr2: 9600kb – 11.2 mb ", "chr2:9600000-11.2Mb"}) {
      QVERIFY2(parse_region(*genome, text) == expected, text);
    }
    QVERIFY(parse_region(*genome, format_region(*genome, expected)) == expected);
    QVERIFY(parse_region(*genome, "chr19:0-999Mb") == genome->whole(18));
    VERIFY_HOLDS(refusal([&] { std::ignore = parse_region(*genome, "chr99:1-2"); }), "no chromosome “chr99”");
    VERIFY_HOLDS(refusal([&] { std::ignore = parse_region(*genome, "chr2:11-9Mb"); }), "start first");
    VERIFY_HOLDS(refusal([&] { std::ignore = parse_region(*genome, "chr19:100-101Mb"); }), "past the end");
  }

  void every_bin_maps_back_to_itself() {
    const Bins bins(std::make_shared<Genome>("", std::vector<Chromosome>{{"a", 1000}, {"b", 1}, {"c", 1001}}),
                    100);
    QCOMPARE(bins.size(), 22);
    for (Bin bin = 0; bin < bins.size(); ++bin)
      QVERIFY(bins.of(bins.region_of(bin)) == BinRange(bin, bin + 1));
    VERIFY_HOLDS(refusal([] { const Bins too_fine(find_assembly("hg38"), 1); }), "coarser");
  }

  void built_in_sizes_equal_the_published_ones() {
    REQUIRE_SHARED_DATA();
    for (const std::string name : {"hg19", "hg38", "mm9", "mm10"}) {
      QCOMPARE(load_genome(shared_data("chrom_sizes/" + name + ".chrom.sizes"))->name(), name);
    }
    QCOMPARE(open_cell(shared_data("ulianov2021/train/Cell1.10000.cool"))->info().genome->name(), "dm3");
    QCOMPARE(genome_conflict(*open_cell(shared_data("formats/cooler/hictkpy_test.mcool"))->info().genome,
                             *find_assembly("dm6")),
             "");
  }

  void a_list_of_sizes_may_come_from_a_spreadsheet() {
    const Scratch scratch;
    const std::vector<Chromosome> expected{{"chr1", 1'000'000}, {"chr2", 500}};
    for (const char* text : {"chr1\t1000000\nchr2\t500",
                             "\xEF\xBB\xBFMy genome\r\nname;length\r\nchr1;1000000\r\n;\r\nchr2;500\r\n",
                             "chr1,\"1,000,000\"\nchr2,500\n", "chr1 1000000 6 60 61\nchr2 500 9 60 61\n"}) {
      QVERIFY2(load_genome(scratch.write("sizes", text))->chromosomes() == expected, text);
    }
    VERIFY_HOLDS(refusal([&] { std::ignore = load_genome(scratch.write("sizes", "chr1 10\nchr2 x\n")); }),
                 "line 2");
    VERIFY_HOLDS(refusal([&] { std::ignore = load_genome(scratch.write("sizes", "chr1 10\nchr1 20\n")); }),
                 "twice");
    VERIFY_HOLDS(refusal([] { std::ignore = load_genome("mm99"); }), "Built in are hg38");
  }
};

HICLENS_SUITE(GenomeTest);

}  // namespace
}  // namespace hiclens::test

#include "genome_test.moc"
