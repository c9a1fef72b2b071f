#pragma once

#include "ui/sketch_source/chapter_sketch/code_template.h"
#include "ui/sketch_source/chapter_sketch/scene_outline.h"

namespace carom {

/// Returns a JavaScript literal with at most six decimals.
QString formatLiteral(double value);

/// Adds the scene's shapes, walls and tiles as JavaScript literals. Requires the flags of `arguments` to be complete.
void addSceneLiterals(const SceneOutline& scene, TemplateArguments& arguments);

/// Returns the name of `kind` in a sketch, which is also its flag.
QString getKindName(ShapeKind kind);

} // namespace carom
