# carom_precompile(<target> Std|Core|Gui|Widgets) shares one precompiled header among the targets that use that Qt
# module. Most of a source file's compile time would otherwise go on parsing the same library headers.
function(carom_precompile target module)
  target_precompile_headers(${target} REUSE_FROM carom_pch_${module}${CAROM_PCH_SUFFIX})
endfunction()

# Creates those headers with the present compile options. A directory that changes the optimization level needs its
# own, under another CAROM_PCH_SUFFIX.
function(carom_add_precompiled_headers)
  set(Std algorithm array cmath expected functional map memory optional ranges span string variant vector)
  set(Core ${Std} QCoreApplication QJsonArray QJsonObject QLocale QTimer)
  set(Gui ${Core} QImage QPainter QPainterPath QUndoStack)
  set(Widgets ${Gui} QApplication QBoxLayout QLabel QMouseEvent QWidget)
  file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/empty.cpp CONTENT "")
  foreach(module Std Core Gui Widgets)
    set(target carom_pch_${module}${CAROM_PCH_SUFFIX})
    add_library(${target} OBJECT ${PROJECT_BINARY_DIR}/empty.cpp)
    target_link_libraries(${target} PRIVATE $<TARGET_NAME_IF_EXISTS:Qt6::${module}>)
    list(TRANSFORM ${module} REPLACE ".+" "<\\0>" OUTPUT_VARIABLE headers)
    target_precompile_headers(${target} PRIVATE ${headers})
  endforeach()
endfunction()

carom_add_precompiled_headers()
