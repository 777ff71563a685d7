#pragma once

namespace playbench::editor::ui {

class FeatureHost;

/// Adds all of the editor's panels, visual editors and other features. `MainWindow` takes it.
void addAllFeatures(FeatureHost& host);

} // namespace playbench::editor::ui
