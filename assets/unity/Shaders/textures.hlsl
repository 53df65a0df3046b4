// GLSL's texture functions, on the type that Shader Graph gives a Custom Function for a Texture 2D.
#ifndef THAW_SHADERS_TEXTURES_HLSL
#define THAW_SHADERS_TEXTURES_HLSL
#include "Packages/com.unity.render-pipelines.core/ShaderLibrary/Common.hlsl"
#include "Packages/com.unity.render-pipelines.core/ShaderLibrary/Texture.hlsl"

float4 sampleTexture(UnityTexture2D image, float2 uv) { return image.tex.Sample(image.samplerstate, uv); }
float4 sampleLevel(UnityTexture2D image, float2 uv, float level) { return image.tex.SampleLevel(image.samplerstate, uv, level); }
float4 loadTexel(UnityTexture2D image, int2 texel, int level) { return image.tex.Load(int3(texel, level)); }

int2 sizeInTexels(UnityTexture2D image, int level) {
  uint width, height;
  image.tex.GetDimensions(width, height);
  return int2(max(uint2(width, height) >> uint(level), 1u));
}

#endif
