// The nearest of each four depths, so that nothing in front of the water goes unnoticed.
uniform sampler2D uDepth;
out float oDepth;

void main() {
  vec4 depths = textureGather(uDepth, 2.0 * gl_FragCoord.xy / vec2(textureSize(uDepth, 0)));
  oDepth = max(max(depths.x, depths.y), max(depths.z, depths.w));
}
