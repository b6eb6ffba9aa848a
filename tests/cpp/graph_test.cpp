#include <doctest/doctest.h>

#include "dispatch/profiler.h"
#include "dispatch/registry.h"
#include "graph/expression.h"
#include "ops/arithmetic.h"
#include "ops/creation.h"

namespace tw {

TEST_CASE("every schema parses") {
  for (const Operator* op : allOperators()) CHECK_NOTHROW(op->schema());
}

TEST_CASE("the C++ API goes through the dispatcher") {
  const Tensor x = ops::ones({2});
  const Profiler profiler;
  CHECK(ops::add_(x, 2).isSame(x));
  CHECK(ops::mul(x, x).data<float>()[1] == 9);
  REQUIRE(profiler.events().size() == 2);
  CHECK(std::string(profiler.events()[0].op->name()) == "aten::add_.Scalar");
  CHECK(std::string(profiler.events()[1].op->name()) == "aten::mul.Tensor");
}

TEST_CASE("expressions follow Python's rules") {
  const Scope scope{{"s0", 7}, {"L", Dict::create({{"x", ops::empty({4, 6})}})}};
  for (const char* text :
       {"-7 // 2 == -4", "-7 % 3 == 2", "2 ** 3 ** 2 == 512", "-2 ** 2 == -4", "1 < s0 <= 7", "not 3 > 2 > 2",
        "1 + 2 * 3 == 7 or 1 // 0", "(1 if s0 == 0 else 2) == 2", "math.floor(7 / 2) == max(1, 2, 3)",
        "L['x'].size()[-1] == L['x'].stride(0) and L['x'].storage_offset() == 0",
        "Add(Mul(Integer(2), Symbol('s0', positive=True, integer=True)), Integer(-1)) == 13"}) {
    CAPTURE(text);
    CHECK(Expression::parse(text).evaluate(scope).toBool());
  }
}

TEST_CASE("an expression that is not arithmetic, or is too large, is refused") {
  std::string sum = "1";
  for (int i = 0; i < 100'000; ++i) sum += "+1";
  for (const std::string& text : {std::string("__import__('os')"), std::string("1 +"), std::string("'open"),
                                  std::string(), std::string(100'000, '('), sum}) {
    CHECK_THROWS_AS(Expression::parse(text), Error);
  }
}

}  // namespace tw
