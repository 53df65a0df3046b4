@tool
extends EditorPlugin
## Lists the add-on under Project Settings > Plugins. Its nodes and resources register themselves
## by their class names, so they work whether or not it is enabled.
