#include "base/platform.hpp"
#include "support/suite.hpp"

int main(int argc, char** argv) {
  hiclens::prepare_process();
  const QCoreApplication app(argc, argv);
  return hiclens::test::run_suite(argc, argv);
}
