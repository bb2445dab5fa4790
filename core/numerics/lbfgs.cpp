#include "numerics/lbfgs.hpp"

#include <cmath>
#include <deque>
#include <utility>

#include "base/compiler.hpp"

namespace hiclens {
namespace {

constexpr std::size_t remembered_steps = 5;
/// No bead moves farther in one step, in the objective's units.
constexpr float longest_move = 1.5;
constexpr double least_gain = 1e-6;

HICLENS_VECTORISED float inner(const Points4& a, const Points4& b) {
  const auto* first = reinterpret_cast<const float*>(a.data());
  const auto* second = reinterpret_cast<const float*>(b.data());
  const std::size_t count = 4 * a.size();
  float sum = 0;
#pragma omp simd reduction(+ : sum)
  for (std::size_t at = 0; at < count; ++at) sum += first[at] * second[at];
  return sum;
}

void add_scaled(Points4& sum, float factor, const Points4& other) {
  for (std::size_t at = 0; at < sum.size(); ++at) sum[at] += factor * other[at];
}

struct Step {
  Points4 move;
  Points4 change;
  float curvature = 0;
};

/// The gradient times the estimated inverse Hessian.
Points4 two_loop_recursion(Points4 direction, const std::deque<Step>& steps) {
  std::vector<float> shares(steps.size());
  for (std::size_t at = steps.size(); at-- > 0;) {
    shares[at] = inner(steps[at].move, direction) / steps[at].curvature;
    add_scaled(direction, -shares[at], steps[at].change);
  }
  const float scale =
      steps.empty() ? 0.01F : steps.back().curvature / inner(steps.back().change, steps.back().change);
  for (Point4& part : direction) part *= scale;
  for (std::size_t at = 0; at < steps.size(); ++at) {
    add_scaled(direction, shares[at] - (inner(steps[at].change, direction) / steps[at].curvature),
               steps[at].move);
  }
  return direction;
}

}  // namespace

double lbfgs_minimise(const Objective& objective, Points4& points, int iterations, const Job& job) {
  Points4 gradient(points.size());
  double value = objective(points, gradient);
  std::deque<Step> steps;
  for (int iteration = 0, idle = 0; iteration < iterations && idle < 4; ++iteration) {
    job.check();
    const Points4 direction = two_loop_recursion(gradient, steps);
    float longest = 1e-30F;
    for (const Point4 part : direction) longest = std::max(longest, squared_length(part));
    const float slope = inner(direction, gradient);
    Step step;
    double next = value;
    float length = std::min(1.0F, longest_move / std::sqrt(longest));
    for (int tries = 0; tries < 12 && slope > 0; ++tries, length *= 0.3F) {
      step = {points, Points4(points.size())};
      add_scaled(step.move, -length, direction);
      next = objective(step.move, step.change);
      if (next < value) break;
    }
    idle = value - next > least_gain * std::abs(value) ? 0 : idle + 1;
    if (!(next < value)) {
      steps.clear();
      continue;
    }
    value = next;
    for (std::size_t at = 0; at < points.size(); ++at) {
      step.move[at] -= std::exchange(points[at], step.move[at]);
      step.change[at] -= std::exchange(gradient[at], step.change[at]);
    }
    step.curvature = inner(step.move, step.change);
    if (step.curvature > 1e-20F) steps.push_back(std::move(step));
    if (steps.size() > remembered_steps) steps.pop_front();
  }
  return value;
}

}  // namespace hiclens
