#define DOCTEST_CONFIG_IMPLEMENT
#include <doctest/doctest.h>

#include "autograd/recording.h"
#include "ops/support/runners.h"

int main(int argc, char** argv) {
  tw::ops::registerAll();
  tw::autograd::install();
  return doctest::Context(argc, argv).run();
}
