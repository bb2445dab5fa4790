#pragma once

#include <memory>
#include <vector>

#include "scene/scene.hpp"

namespace hiclens::ui {

/// From each chain's start to its end. Sets the shapes' colours and the legend.
void colour_by_position(Scene& scene);

/// The same as the order asks; `made` has each shape's reconstruction. What cannot be computed is
/// grey, and the report says why. Superposed shapes get a colour each in place of position or chromosome.
void colour_scene(Scene& scene, const std::vector<std::shared_ptr<const Reconstruction>>& made,
                  MapStore& store, const SceneOrder& order, const Job& job);

}  // namespace hiclens::ui
