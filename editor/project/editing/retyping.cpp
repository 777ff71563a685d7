#include "editor/project/editing/retyping.h"

#include <algorithm>

namespace playbench::editor {

Edit Retyping::next(const Project& project, const std::function<Edit(const Project&)>& make) {
    const auto isAsLeft = [&](const Patch& patch) {
        return holdTheSame(patch.after, project.find(patch.key));
    };
    if (!std::ranges::all_of(typed_.patches, isAsLeft)) {
        restart();
    }
    ChangeSet all = typed_.inverted();
    std::ranges::reverse(all.patches);
    Edit edit = make(project.with(all.patches));
    if (edit) {
        typed_ = *edit;
        all.append(edit->patches);
        edit->patches = std::move(all.patches);
    }
    return edit;
}

} // namespace playbench::editor
