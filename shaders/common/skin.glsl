// Joint matrices: see gl::JointTexture.
uniform samplerBuffer uJoints;

// Linear blend skinning. `vec4(position, 1) * skinMatrix(...)` is the posed position.
mat3x4 skinMatrix(int firstJoint, vec4 joints, vec4 weights) {
  mat3x4 sum = mat3x4(0.0);
  for (int i = 0; i < 4; ++i) {
    int first = 3 * (firstJoint + int(joints[i]));
    for (int row = 0; row < 3; ++row) sum[row] += weights[i] * texelFetch(uJoints, first + row);
  }
  return sum;
}
