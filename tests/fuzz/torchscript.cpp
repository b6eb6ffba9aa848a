#include "formats/torchscript/module.h"
#include "harness.h"

void tw::fuzz::parse(std::string_view input) {
  const Ref<script::Module> module = makeRef<script::Module>(archiveFrom(input));
  // This lowers `forward`. Nothing is run, since a file may rightly loop for ever.
  module->summary();
  module->setTraining(!module->isTraining());
  module->summary();
}
