#include "tests/support/levels.h"

namespace playbench::tests {

Json drawnLevel(const std::vector<std::string>& plan, const std::vector<Json>& entities) {
    return {{"name", "Drawn"},
            {"width", plan.front().size()},
            {"height", plan.size()},
            {"layers",
             {{{"kind", "collision"}, {"rows", plan}},
              {{"kind", "entities"}, {"entities", entities}}}}};
}

Json placed(const Json& role, content::Cell cell, content::Cell size) {
    const int inset = size == content::Cell() ? 25 : 0;
    return {{"role", role.is_string() ? Json{{"kind", role}} : role},
            {"x", cell.x * 50 + inset},
            {"y", cell.y * 50 + inset},
            {"width", size.x * 50},
            {"height", size.y * 50}};
}

Vec2 middleOf(content::Cell cell) {
    return {static_cast<float>(cell.x * 50 + 25), static_cast<float>(cell.y * 50 + 25)};
}

Project playing(const Project& project, const Json& level) {
    return withFile(project, "levels/arena", level.dump().c_str());
}

editor::Level levelIn(const Project& project, const std::string& id) {
    return {project.sharedCatalog(), resolve(project, project.find({"levels", id}))};
}

} // namespace playbench::tests
