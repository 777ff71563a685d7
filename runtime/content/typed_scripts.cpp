#include "runtime/content/typed_scripts.h"

#include "runtime/content/loader.h"

#include <nlohmann/json.hpp>

namespace playbench::content {

namespace {

template <class Script>
Result<Script> compiledAs(const Content& all, const std::string& text) {
    Loader loader(all);
    Script script;
    read(loader, text, script, {});
    if (const auto& failure = loader.failure()) {
        // It starts with an empty pointer.
        return Error{failure->substr(failure->find(' ') + 1)};
    }
    return script;
}

} // namespace

Result<script::Actions> compileActions(const Content& all, const std::string& text) {
    return compiledAs<script::Actions>(all, text);
}

Result<Condition> compileCondition(const Content& all, const std::string& text) {
    return compiledAs<Condition>(all, text);
}

} // namespace playbench::content
