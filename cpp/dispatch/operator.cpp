#include "dispatch/operator.h"

namespace tw {

const Schema& Operator::parseSchema() const {
  parsedSchema = std::make_unique<const Schema>(Schema::parse(schemaText));
  return *parsedSchema;
}

bool Operator::returnsSelf() const {
  const Schema& signature = schema();
  return signature.results.size() == 1 && signature.results[0].isWritten && !signature.parameters.empty() &&
         signature.parameters[0].isWritten && !has(kOpaque);
}

}  // namespace tw
