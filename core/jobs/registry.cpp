#include "jobs/registry.hpp"

#include "jobs/cluster/cluster.hpp"
#include "jobs/compare/compare_maps.hpp"
#include "jobs/compare_groups/compare_groups.hpp"
#include "jobs/evaluate/evaluate.hpp"
#include "jobs/info/info.hpp"
#include "jobs/maps/downsample.hpp"
#include "jobs/maps/enhance.hpp"
#include "jobs/simulate/simulate.hpp"
#include "jobs/structure/build_structure.hpp"
#include "jobs/tracks/score_insulation.hpp"
#include "jobs/tracks/write_track.hpp"
#include "jobs/train/train.hpp"

namespace hiclens {

std::vector<AnyJob> all_jobs() {
  return {Info(),           Convert(),     Downsample(),    Enhance(),  ScoreInsulation(),
          WriteTrack(),     CompareMaps(), CompareGroups(), Evaluate(), Cluster(),
          BuildStructure(), Train(),       Simulate()};
}

}  // namespace hiclens
