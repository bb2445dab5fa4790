#include "ui/driver.hpp"

int main(int argc, char** argv) {
  const hiclens::test::TestApplication application(argc, argv);
  return hiclens::test::run_suite(argc, argv);
}
