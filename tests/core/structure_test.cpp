#include <cmath>

#include "io/structures/structure_files.hpp"
#include "simulate/folded_cells.hpp"
#include "structure/contact_filters.hpp"
#include "structure/max3d.hpp"
#include "structure/polymer_energy.hpp"
#include "structure/superposition.hpp"
#include "support/suite.hpp"

namespace hiclens::test {
namespace {

constexpr std::array<Bp, 4> sizes{10'000, 100'000, 500'000, 1'000'000};

Reconstruction fold(const CellPlan& cell, const StructurePlan& plan) {
  return fold_polymer(synthetic_contacts(cell), *genome_of(cell), plan, sizes, {}, {});
}

/// The largest, as a share of the largest slope.
double gradient_error(const Objective& objective, std::size_t count) {
  Random random(1);
  Points4 points(count);
  for (std::size_t at = 0; at < 4 * count; ++at)
    points[at / 4][at % 4] = static_cast<float>(uniform(random, -1.5, 1.5));
  Points4 gradient(count);
  objective(points, gradient);
  double error = 0;
  double largest = 0;
  for (std::size_t at = 0; at < 4 * count; ++at) {
    const auto moved = [&](float step) {
      Points4 other = points;
      Points4 ignored(count);
      other[at / 4][at % 4] += step;
      return objective(other, ignored);
    };
    const double slope = gradient[at / 4][at % 4];
    error = std::max(error, std::abs(slope - ((moved(0.005F) - moved(-0.005F)) / 0.01)));
    largest = std::max(largest, std::abs(slope));
  }
  return error / largest;
}

class StructureTest : public QObject {
  Q_OBJECT

 private slots:
  void known_structures_are_recovered() {
    for (const int ploidy : {1, 2}) {
      const FoldedCells cells({.bead_size = 100'000, .contacts = 8000 * ploidy, .ploidy = ploidy});
      const FoldedCell cell = cells.cell(0, 0, {});
      int stages = 0;
      const Reconstruction made = fold_polymer(cell.contacts, cells.bins().genome(), {.ploidy = ploidy},
                                               sizes, [&](const Structure&) { ++stages; }, {});
      QCOMPARE(made.structure().chains, cell.structure.chains);
      QCOMPARE_GT(compare_structures(cell.structure, made.structure()).distance_correlation, 0.9);
      QCOMPARE_LT(made.contacts_violated / made.contacts_used, 0.03);
      QCOMPARE_GT(stages, 1);
      VERIFY_HOLDS(made.describe(), "agree well");
      VERIFY_HOLDS(made.describe(), "handedness are arbitrary");
    }
  }

  void max3d_finds_the_power_and_the_shape_of_a_known_map() {
    const Structure truth =
        FoldedCells({.chromosomes = {{"chr1", 8'000'000}}, .bead_size = 100'000}).cell(0, 0, {}).structure;
    Pixels pixels;
    for (Bin row = 0; row < 80; ++row) {
      for (Bin column = row + 1; column < 80; ++column) {
        if (row / 5 != 3 && column / 5 != 3)
          pixels.push_back({row, column, std::pow(distance(truth.points[row], truth.points[column]), -2)});
      }
    }
    const Bins bins(genome_of({.chromosomes = {{"chr1", 8'000'000}}}), 100'000);
    const Reconstruction made = fit_3dmax(SparseMap(bins, pixels), 0, {}, {}, {});
    QCOMPARE_LT(std::abs(made.conversion - 0.5), 0.11);
    QCOMPARE(made.structure().loci[15].start, 2'000'000);  // beads keep their places across the gap
    QCOMPARE_GT(compare_structures(truth, made.structure()).tm_score, 0.95);
  }

  void gradients_agree_with_finite_differences() {
    PolymerEnergy energy;
    energy.flattening = 0.7F;
    energy.centring = 0.1F;
    Pixels pixels;
    for (Bin bead = 0; bead < 19; ++bead) {
      energy.restraints.push_back({bead, (bead * 7 + 3) % 20, 5});
      pixels.push_back({bead, bead + 1 + (bead * 7 % (19 - bead)), 1.0 + (bead % 4)});
    }
    QCOMPARE_LT(gradient_error(std::ref(energy), 20), 0.01);
    const Max3d problem(Bins(genome_of({}), 100'000), pixels);
    QCOMPARE_LT(gradient_error(problem.objective(0.6), problem.beads()), 0.01);
  }

  void any_motion_is_undone() {
    Random random(3);
    const Structure truth = FoldedCells({.chromosomes = {{"chr1", 4'000'000}}}).cell(0, 0, {}).structure;
    for (int trial = 0; trial < 20; ++trial) {
      Structure moved = truth;
      const auto angle = static_cast<float>(uniform(random, 0, 6.3));
      const auto scale = static_cast<float>(uniform(random, 0.1, 30));
      for (Point& p : moved.points) {
        p = Point{p.z, (p.x * std::cos(angle)) - (p.y * std::sin(angle)),
                  (p.x * std::sin(angle)) + (p.y * std::cos(angle)) + 9} *
            (trial % 2 == 0 ? scale : -scale);
      }
      const StructureComparison found = compare_structures(truth, moved);
      QCOMPARE_LT(found.rmsd, 1e-3);
      QCOMPARE_GT(found.tm_score, 0.9999);
      QCOMPARE(found.motion.mirrors, trial % 2 == 1);
    }
  }

  void too_few_contacts_get_a_coarser_suggestion_or_a_message() {
    VERIFY_HOLDS(refusal([] { fold({.contacts = 10}, {.ploidy = 1}); }), "too few contacts");
    VERIFY_HOLDS(refusal([] { fold({.contacts = 400}, {.region = "chr1", .resolution = 10'000}); }), "Try ");
    VERIFY_HOLDS(refusal([] { fold({.contacts = 0}, {}); }), "too few contacts");
    VERIFY_HOLDS(refusal([] { std::ignore = fit_3dmax(*synthetic_map({.contacts = 10}), 0, {}, {}, {}); }),
                 "too few contacts");
  }

  void a_gap_breaks_the_chain_and_nothing_is_nan() {
    const Structure structure = fold({}, {.region = "chr1", .ploidy = 1}).structure();
    QVERIFY(!structure.bead_at(0, (gap.start + gap.end) / 2));
    QVERIFY(!structure.continues(structure.bead_at(0, gap.start - 1).value()));
    QVERIFY(std::isfinite(radius_of_gyration(structure.points)));
  }

  void an_unphased_diploid_cell_gets_no_nucleus_and_a_labelled_chromosome() {
    VERIFY_HOLDS(refusal([] { fold({}, {}); }), "haploid or diploid");
    VERIFY_HOLDS(refusal([] { fold({}, {.ploidy = 2}); }), "cannot be told apart");
    VERIFY_HOLDS(fold({}, {.region = "chr2", .ploidy = 2}).describe(), "blend of two copies");
  }

  void lone_far_contacts_are_noise() {
    Contacts contacts{{0, 1'000'000, 0, 20'000'000},
                      {0, 1'500'000, 0, 21'000'000},
                      {0, 9'000'000, 0, 29'000'000},
                      {0, 5'000, 0, 90'000},
                      {0, 100, 1, 100}};
    QCOMPARE(remove_isolated(contacts, 10'000, {}), 2);
    QCOMPARE(contacts.size(), 3U);
  }

  void tables_of_beads_are_read_as_people_save_them() {
    const Scratch scratch;
    const auto read = [&](const std::string& text) { return read_3dg(scratch.write("a.3dg", text), {}); };
    const Structure clean = read("1(pat)\t0\t1.5\t2\t3\n1(pat)\t100\t4\t5\t6\n1(mat)\t0\t7\t8\t9\n");
    for (const char* text :
         {"My cell\r\nchrom,pos,x,y,z\r\n1a,100,4,5,6\r\n,,,,\r\n1a,0,1.5,2,3\r\n1b,0,7,8,9\r\n",
          "#unit: 1\n1(PAT);0;1,5;2;3\n1(pat);100;4;5;6\n1(mat);0;7;8;9;0,3"}) {
      QVERIFY(read(text).points == clean.points);
      QCOMPARE(read(text).chains, clean.chains);
    }
    VERIFY_HOLDS(refusal([&] { read("1\t0\t1\t2\t3\n1\t100\tnan\t5\t6\n"); }), "line 2");
    VERIFY_HOLDS(refusal([&] { read("1\t0\t1\t2\t3\n1\t0\t4\t5\t6\n"); }), "two beads");
  }
};

HICLENS_SUITE(StructureTest);

}  // namespace
}  // namespace hiclens::test

#include "structure_test.moc"
